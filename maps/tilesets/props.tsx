<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="props" tilewidth="96" tileheight="96" tilecount="17" columns="8">
 <transformations hflip="1" vflip="1" rotate="1" />
 <image source="props.png" width="768" height="288" />
 <tile id="0">
  <properties>
   <property name="prop" value="oak" />
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="prop" value="birch" />
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="prop" value="maple" />
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="prop" value="pine" />
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="prop" value="snowy_pine" />
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="prop" value="palm" />
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="prop" value="scrub" />
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="prop" value="rock" />
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="prop" value="boulder" />
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="prop" value="house" />
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="prop" value="chalet" />
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="prop" value="marshal" />
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="prop" value="stand" />
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="prop" value="spectators" />
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="prop" value="boat" />
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="prop" value="helipad" />
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="prop" value="stand-facing-down" />
  </properties>
 </tile>
</tileset>
