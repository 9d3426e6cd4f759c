<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.inarow.InARow</id>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <name>In a Row</name>
  <summary>Make a line before your opponent does</summary>
  <summary xml:lang="ru">Соберите ряд раньше соперника</summary>
  <developer id="app.inarow">
    <name>The In a Row authors</name>
    <name xml:lang="ru">Авторы In a Row</name>
  </developer>
  <description>
    <p>Play tic-tac-toe, four in a row and five in a row against a friend or the computer, on the classic boards or on one of your own, up to 26 × 26.</p>
    <p xml:lang="ru">Играйте в крестики-нолики, четыре в ряд и пять в ряд с другом или с компьютером — на классических досках или на своей, размером до 26 × 26.</p>
    <ul>
      <li>Choose an opponent, from a beginner to a solver that never errs at four in a row</li>
      <li xml:lang="ru">Выбирайте соперника: от новичка до знатока, который не ошибается в игре «четыре в ряд»</li>
      <li>Get hints that give their reason, and review a game to see where it turned</li>
      <li xml:lang="ru">Получайте подсказки с объяснением и разбирайте партии, чтобы найти решающую ошибку</li>
      <li>Take a short course, climb a ladder of animals, and solve a puzzle every day</li>
      <li xml:lang="ru">Решайте задачи, исправляйте свои зевки и следите, как растёт рейтинг</li>
      <li>Play renju and Caro, with the openings Swap2 and Pro</li>
      <li xml:lang="ru">Играйте в рэндзю и каро, с дебютами Swap2 и Pro</li>
      <li>Watch the computer learn from its defeats, or teach itself in a minute</li>
      <li xml:lang="ru">Наблюдайте, как компьютер учится на своих поражениях или за минуту обучает себя сам</li>
      <li>Open and save games as SGF, PSQ or a list of moves</li>
      <li xml:lang="ru">Открывайте и сохраняйте партии в форматах SGF и PSQ или списком ходов</li>
      <li>Write an opponent of your own in Python, Rust or C, and enter it in a tournament</li>
      <li xml:lang="ru">Напишите своего соперника на Python, Rust или C и выставьте его на турнир</li>
    </ul>
  </description>
  <launchable type="desktop-id">app.inarow.InARow.desktop</launchable>
  <provides>
    <binary>inarow</binary>
    <mediatype>application/x-gomoku-sgf</mediatype>
    <mediatype>application/x-piskvork-psq</mediatype>
    <mediatype>application/x-gomoku-renlib</mediatype>
  </provides>
  <supports>
    <control>pointing</control>
    <control>keyboard</control>
  </supports>
  <requires>
    <display_length compare="ge">360</display_length>
  </requires>
  <languages>
    <lang>en</lang>
    <lang>ru</lang>
  </languages>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.2.0" date="2026-12-30">
      <description>
        <ul>
          <li>Every game is kept, and can be played on the clock</li>
          <li xml:lang="ru">Каждая партия сохраняется, и играть можно с часами</li>
          <li>Renju and Caro, with the openings Swap2 and Pro</li>
          <li xml:lang="ru">Рэндзю и каро, с дебютами Swap2 и Pro</li>
          <li>A review names what you missed, and lets you try other moves</li>
          <li xml:lang="ru">Разбор показывает, что вы упустили, и даёт попробовать другие ходы</li>
          <li>Puzzles and ratings</li>
          <li xml:lang="ru">Задачи и рейтинги</li>
          <li>A much stronger Tactician, and a level for small children</li>
          <li xml:lang="ru">Тактик стал намного сильнее, и появился уровень для малышей</li>
          <li>The Apprentice teaches itself any game while you watch</li>
          <li xml:lang="ru">Подмастерье у вас на глазах учится любой игре</li>
          <li>Opponents can be written in Python, and new ones run in a sandbox</li>
          <li xml:lang="ru">Соперников можно писать на Python, а новые работают в песочнице</li>
          <li>Moves, hints and results are spoken by a screen reader</li>
          <li xml:lang="ru">Ходы, подсказки и результаты озвучивает экранный диктор</li>
        </ul>
      </description>
    </release>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
