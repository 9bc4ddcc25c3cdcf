-- Imports a small FairyGUI project that has things to report.
editor.write("UIProject/UIProject.fairy", "<projectDescription/>")
editor.write("UIProject/assets/Bag/package.xml", [[
<packageDescription id="abcdefgh"><resources>
  <component id="c1" name="BagWin.xml" path="/" exported="true"/>
</resources></packageDescription>]])
editor.write("UIProject/assets/Bag/BagWin.xml", [[
<component size="400,300"><displayList>
  <text id="n1" name="title" xy="20,20" size="200,30" text="Bag"/>
  <loader3D id="n2" name="hero" xy="20,60" size="120,200"/>
  <image id="n3" name="glow" src="missing" xy="160,60"/>
</displayList></component>]])
command("Import a project") answer(PROJECT .. "/UIProject")
play.key("enter") play.wait(0.3)
editor.picture("editor-import")
