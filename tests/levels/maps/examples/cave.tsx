<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cave" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="tiles.png" width="64" height="16"/>
 <tile id="1">
  <objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup>
 </tile>
 <tile id="2" type="ledge"/>
 <tile id="3" type="spikes">
  <objectgroup><object id="1" x="0" y="8" width="16" height="8"/></objectgroup>
  <animation><frame tileid="3" duration="900"/><frame tileid="3" duration="100"/></animation>
 </tile>
</tileset>
