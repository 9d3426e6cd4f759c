<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/inarow/InARow">
    <file>style.css</file>
    <file alias="icons/scalable/actions/lab-symbolic.svg">icons/lab-symbolic.svg</file>
    <file alias="icons/scalable/actions/play-symbolic.svg">icons/play-symbolic.svg</file>
    <file alias="icons/scalable/actions/practice-symbolic.svg">icons/practice-symbolic.svg</file>
    <file alias="icons/scalable/apps/app.inarow.InARow.svg">icons/app.inarow.InARow.svg</file>
    <file alias="icons/scalable/actions/animal-bear.svg">icons/animals/bear.svg</file>
    <file alias="icons/scalable/actions/animal-cat.svg">icons/animals/cat.svg</file>
    <file alias="icons/scalable/actions/animal-chick.svg">icons/animals/chick.svg</file>
    <file alias="icons/scalable/actions/animal-fox.svg">icons/animals/fox.svg</file>
    <file alias="icons/scalable/actions/animal-frog.svg">icons/animals/frog.svg</file>
    <file alias="icons/scalable/actions/animal-hedgehog.svg">icons/animals/hedgehog.svg</file>
    <file alias="icons/scalable/actions/animal-owl.svg">icons/animals/owl.svg</file>
    <file alias="icons/scalable/actions/animal-rabbit.svg">icons/animals/rabbit.svg</file>
    <file alias="icons/scalable/actions/animal-snail.svg">icons/animals/snail.svg</file>
    <file alias="icons/scalable/actions/animal-tiger.svg">icons/animals/tiger.svg</file>
  </gresource>
</gresources>
