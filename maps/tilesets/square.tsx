<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="square" tilewidth="40" tileheight="40" tilecount="80" columns="8">
 <transformations hflip="1" vflip="1" rotate="1" />
 <image source="square.png" width="320" height="400" />
 <tile id="0">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="pavement" />
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="pavement" />
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="pavement" />
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="pavement" />
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="1" />
   <property name="surface" value="pavement" />
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="1" />
   <property name="surface" value="pavement" />
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="2" />
   <property name="surface" value="pavement" />
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="2" />
   <property name="surface" value="pavement" />
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="grass" />
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="grass" />
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="grass" />
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="grass" />
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="1" />
   <property name="surface" value="grass" />
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="1" />
   <property name="surface" value="grass" />
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="2" />
   <property name="surface" value="grass" />
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="2" />
   <property name="surface" value="grass" />
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="gravel" />
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="gravel" />
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="gravel" />
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="gravel" />
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="1" />
   <property name="surface" value="gravel" />
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="1" />
   <property name="surface" value="gravel" />
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="2" />
   <property name="surface" value="gravel" />
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="2" />
   <property name="surface" value="gravel" />
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="mud" />
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="mud" />
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="mud" />
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="mud" />
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="1" />
   <property name="surface" value="mud" />
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="1" />
   <property name="surface" value="mud" />
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="2" />
   <property name="surface" value="mud" />
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="2" />
   <property name="surface" value="mud" />
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="snow" />
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="snow" />
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="snow" />
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="snow" />
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="1" />
   <property name="surface" value="snow" />
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="1" />
   <property name="surface" value="snow" />
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="2" />
   <property name="surface" value="snow" />
  </properties>
 </tile>
 <tile id="39">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="2" />
   <property name="surface" value="snow" />
  </properties>
 </tile>
 <tile id="40">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="ice" />
  </properties>
 </tile>
 <tile id="41">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="ice" />
  </properties>
 </tile>
 <tile id="42">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="ice" />
  </properties>
 </tile>
 <tile id="43">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="ice" />
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="1" />
   <property name="surface" value="ice" />
  </properties>
 </tile>
 <tile id="45">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="1" />
   <property name="surface" value="ice" />
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="2" />
   <property name="surface" value="ice" />
  </properties>
 </tile>
 <tile id="47">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="2" />
   <property name="surface" value="ice" />
  </properties>
 </tile>
 <tile id="48">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="water" />
  </properties>
 </tile>
 <tile id="49">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="water" />
  </properties>
 </tile>
 <tile id="50">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="water" />
  </properties>
 </tile>
 <tile id="51">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="water" />
  </properties>
 </tile>
 <tile id="52">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="1" />
   <property name="surface" value="water" />
  </properties>
 </tile>
 <tile id="53">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="1" />
   <property name="surface" value="water" />
  </properties>
 </tile>
 <tile id="54">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="2" />
   <property name="surface" value="water" />
  </properties>
 </tile>
 <tile id="55">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="2" />
   <property name="surface" value="water" />
  </properties>
 </tile>
 <tile id="56">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="oil" />
  </properties>
 </tile>
 <tile id="57">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="oil" />
  </properties>
 </tile>
 <tile id="58">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="oil" />
  </properties>
 </tile>
 <tile id="59">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="oil" />
  </properties>
 </tile>
 <tile id="60">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="1" />
   <property name="surface" value="oil" />
  </properties>
 </tile>
 <tile id="61">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="1" />
   <property name="surface" value="oil" />
  </properties>
 </tile>
 <tile id="62">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="2" />
   <property name="surface" value="oil" />
  </properties>
 </tile>
 <tile id="63">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="2" />
   <property name="surface" value="oil" />
  </properties>
 </tile>
 <tile id="64">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="debris" />
  </properties>
 </tile>
 <tile id="65">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="debris" />
  </properties>
 </tile>
 <tile id="66">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="debris" />
  </properties>
 </tile>
 <tile id="67">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="surface" value="debris" />
  </properties>
 </tile>
 <tile id="68">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="1" />
   <property name="surface" value="debris" />
  </properties>
 </tile>
 <tile id="69">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="1" />
   <property name="surface" value="debris" />
  </properties>
 </tile>
 <tile id="70">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="2" />
   <property name="surface" value="debris" />
  </properties>
 </tile>
 <tile id="71">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="level" type="int" value="2" />
   <property name="surface" value="debris" />
  </properties>
 </tile>
 <tile id="72">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="rock" value="sandstone" />
   <property name="surface" value="wall" />
  </properties>
 </tile>
 <tile id="73">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="rock" value="sandstone" />
   <property name="surface" value="wall" />
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="rock" value="granite" />
   <property name="surface" value="wall" />
  </properties>
 </tile>
 <tile id="75">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="rock" value="granite" />
   <property name="surface" value="wall" />
  </properties>
 </tile>
 <tile id="76">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="rock" value="snowcap" />
   <property name="surface" value="wall" />
  </properties>
 </tile>
 <tile id="77">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="rock" value="snowcap" />
   <property name="surface" value="wall" />
  </properties>
 </tile>
 <tile id="78">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="rock" value="peat" />
   <property name="surface" value="wall" />
  </properties>
 </tile>
 <tile id="79">
  <properties>
   <property name="landscaped" type="bool" value="true" />
   <property name="rock" value="peat" />
   <property name="surface" value="wall" />
  </properties>
 </tile>
</tileset>
