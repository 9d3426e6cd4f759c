<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- Most SGF files are games of Go. The light glob leaves them to Go programs, and only content
       that says GM[4] comes here. -->
  <mime-type type="application/x-gomoku-sgf">
    <comment>Gomoku game (SGF)</comment>
    <comment xml:lang="ru">Партия в гомоку (SGF)</comment>
    <comment xml:lang="zh_CN">五子棋棋谱（SGF）</comment>
    <comment xml:lang="ja">五目並べの棋譜（SGF）</comment>
    <sub-class-of type="application/x-go-sgf"/>
    <generic-icon name="text-x-generic"/>
    <glob pattern="*.sgf" weight="40"/>
    <magic priority="60">
      <match type="string" value="(" offset="0:8">
        <match type="string" value="GM[4]" offset="1:256"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-piskvork-psq">
    <comment>Gomoku game (Piskvork)</comment>
    <comment xml:lang="ru">Партия в гомоку (Piskvork)</comment>
    <comment xml:lang="zh_CN">五子棋棋谱（Piskvork）</comment>
    <comment xml:lang="ja">五目並べの棋譜（Piskvork）</comment>
    <sub-class-of type="text/plain"/>
    <generic-icon name="text-x-generic"/>
    <glob pattern="*.psq"/>
    <magic>
      <match type="string" value="Piskvorky " offset="0:3"/>
    </magic>
  </mime-type>
  <!-- No glob: most .lib files are a linker's. -->
  <mime-type type="application/x-gomoku-renlib">
    <comment>Renju library (RenLib)</comment>
    <comment xml:lang="ru">Библиотека рэндзю (RenLib)</comment>
    <comment xml:lang="zh_CN">连珠棋谱库（RenLib）</comment>
    <comment xml:lang="ja">連珠のライブラリー（RenLib）</comment>
    <generic-icon name="x-office-document"/>
    <magic>
      <match type="string" value="\377RenLib\377" offset="0"/>
    </magic>
  </mime-type>
</mime-info>
