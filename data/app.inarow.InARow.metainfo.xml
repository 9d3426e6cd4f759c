<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.inarow.InARow</id>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <name>In a Row</name>
  <summary>Make a line before your opponent does</summary>
  <summary xml:lang="ru">Соберите ряд раньше соперника</summary>
  <summary xml:lang="zh_CN">抢在对手之前连成一线</summary>
  <summary xml:lang="ja">相手より先に一列に並べよう</summary>
  <developer id="app.inarow">
    <name>The In a Row authors</name>
    <name xml:lang="ru">Авторы In a Row</name>
    <name xml:lang="zh_CN">In a Row 的作者</name>
    <name xml:lang="ja">In a Row の作者</name>
  </developer>
  <description>
    <p>Play tic-tac-toe, four in a row and five in a row against a friend or the computer, on the classic boards or on one of your own, up to 26 × 26.</p>
    <p xml:lang="ru">Играйте в крестики-нолики, четыре в ряд и пять в ряд с другом или с компьютером — на классических досках или на своей, размером до 26 × 26.</p>
    <p xml:lang="zh_CN">与朋友或电脑下井字棋、四子棋和五子棋，可用经典棋盘，也可自定义最大 26 × 26 的棋盘。</p>
    <p xml:lang="ja">三目並べ、四目並べ、五目並べを、友だちやコンピュータと。おなじみの盤でも、最大 26 × 26 の自分だけの盤でも遊べます。</p>
    <ul>
      <li>Take a short course, climb a ladder of animals, and solve a puzzle every day</li>
      <li xml:lang="ru">Пройдите короткий курс, победите всех зверей на лестнице и решайте по задаче в день</li>
      <li xml:lang="zh_CN">学习简短的课程，挑战一个个动物对手，每天解一道题</li>
      <li xml:lang="ja">短い講座で学び、動物たちに勝ち抜き戦を挑み、毎日一問を解く</li>
      <li>Get hints that give their reason, and review a game to see where it turned</li>
      <li xml:lang="ru">Получайте подсказки с объяснением и разбирайте партии, чтобы найти решающую ошибку</li>
      <li xml:lang="zh_CN">获得附带理由的提示，并通过复盘找到对局的转折点</li>
      <li xml:lang="ja">理由つきのヒントをもらい、対局を振り返って勝負の分かれ目を知る</li>
      <li>Play a friend on their phone, with nothing to install</li>
      <li xml:lang="ru">Играйте с другом на его телефоне — ничего устанавливать не нужно</li>
      <li xml:lang="zh_CN">与用手机的朋友对弈，对方无需安装任何东西</li>
      <li xml:lang="ja">友だちのスマートフォンと、インストールなしで対局する</li>
      <li>Play renju with its tournament openings, find forced wins, and keep libraries</li>
      <li xml:lang="ru">Играйте в рэндзю по турнирным дебютным регламентам, находите форсированные выигрыши и ведите библиотеки</li>
      <li xml:lang="zh_CN">按比赛开局规则下连珠，算杀，并整理棋谱库</li>
      <li xml:lang="ja">連珠を大会の開局規定で打ち、追詰めを探し、ライブラリーを管理する</li>
      <li>Watch the computer search, learn from its defeats, or teach itself in a minute</li>
      <li xml:lang="ru">Наблюдайте, как компьютер считает варианты, учится на поражениях или за минуту обучает себя сам</li>
      <li xml:lang="zh_CN">观看电脑如何搜索、从失败中学习，或在一分钟内自学成才</li>
      <li xml:lang="ja">コンピュータが探索し、負けから学び、1 分で独習する様子を見る</li>
      <li>Write an opponent of your own in Python, Rust or C, and enter it in a tournament</li>
      <li xml:lang="ru">Напишите своего соперника на Python, Rust или C и выставьте его на турнир</li>
      <li xml:lang="zh_CN">用 Python、Rust 或 C 编写自己的对手，并让它参加比赛</li>
      <li xml:lang="ja">Python、Rust、C で自分の対戦相手を書き、大会に出場させる</li>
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
    <lang>zh_CN</lang>
    <lang>ja</lang>
  </languages>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.3.0" date="2027-01-01">
      <description>
        <ul>
          <li>A course of 33 lessons, a ladder of animals, and 3,220 puzzles</li>
          <li xml:lang="ru">Курс из 33 уроков, лестница зверей и 3220 задач</li>
          <li xml:lang="zh_CN">33 节课程、动物阶梯和 3220 道题目</li>
          <li xml:lang="ja">33 のレッスン、動物のはしご、3,220 問の問題</li>
          <li>Play a friend on their phone, or run a tournament for a class</li>
          <li xml:lang="ru">Игра с другом через его телефон и турнир для класса</li>
          <li xml:lang="zh_CN">和用手机的朋友对弈，或为全班举办比赛</li>
          <li xml:lang="ja">スマートフォンの友だちとの対局と、クラスの大会</li>
          <li>Everyone at the computer has their own games and progress</li>
          <li xml:lang="ru">У каждого за компьютером свои партии и успехи</li>
          <li xml:lang="zh_CN">共用电脑的每个人都有自己的对局和进度</li>
          <li xml:lang="ja">コンピュータを使う人ごとの対局と進み具合</li>
          <li>Renju’s tournament openings, libraries, an explorer, and proofs of forced wins</li>
          <li xml:lang="ru">Турнирные дебюты рэндзю, библиотеки, обзор партий и доказательства форсированных выигрышей</li>
          <li xml:lang="zh_CN">连珠比赛开局规则、棋谱库、棋谱浏览器和必胜证明</li>
          <li xml:lang="ja">連珠の開局規定、ライブラリ、エクスプローラー、追い詰めの証明</li>
          <li>Watch a search grow, and mark a class’s programs</li>
          <li xml:lang="ru">Наблюдение за перебором и проверка программ целого класса</li>
          <li xml:lang="zh_CN">观看搜索的过程，为全班的程序评分</li>
          <li xml:lang="ja">探索の様子の表示と、クラスのプログラムの採点</li>
          <li>Simplified Chinese and Japanese</li>
          <li xml:lang="ru">Упрощённый китайский и японский языки</li>
          <li xml:lang="zh_CN">简体中文和日语</li>
          <li xml:lang="ja">簡体字中国語と日本語</li>
        </ul>
      </description>
    </release>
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
