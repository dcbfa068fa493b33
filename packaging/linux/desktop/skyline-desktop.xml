<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-skyline-machine+json">
    <comment>Skyline machine</comment>
    <sub-class-of type="application/json"/>
    <icon name="skyline-desktop"/>
    <glob pattern="*.machine.json" weight="60"/>
  </mime-type>
  <mime-type type="application/x-skyline-flexbot+json">
    <comment>Eclipse Phase flexbot</comment>
    <sub-class-of type="application/json"/>
    <icon name="skyline-desktop"/>
    <glob pattern="*.flexbot.json" weight="60"/>
  </mime-type>
  <mime-type type="application/x-skyline-creature+json">
    <comment>Skyline Desktop creature</comment>
    <sub-class-of type="application/json"/>
    <icon name="skyline-desktop"/>
    <glob pattern="*.creature.json" weight="60"/>
  </mime-type>
  <mime-type type="application/x-skyline-encounter">
    <comment>Skyline Desktop encounter</comment>
    <sub-class-of type="text/plain"/>
    <icon name="skyline-desktop"/>
    <glob pattern="*.encounter" weight="60"/>
  </mime-type>
</mime-info>
