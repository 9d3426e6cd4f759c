<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/inarow/InARow">
    <file>style.css</file>
    <file alias="icons/scalable/actions/lab-symbolic.svg">icons/lab-symbolic.svg</file>
    <file alias="icons/scalable/actions/play-symbolic.svg">icons/play-symbolic.svg</file>
    <file alias="icons/scalable/actions/practice-symbolic.svg">icons/practice-symbolic.svg</file>
    <file alias="icons/scalable/apps/app.inarow.InARow.svg">icons/app.inarow.InARow.svg</file>
  </gresource>
</gresources>
