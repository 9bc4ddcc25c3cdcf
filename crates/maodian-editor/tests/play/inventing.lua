editor.write("languages/en.ftl", "rank = { $rank ->\n  [chief] Chief\n *[other] Nobody\n}\n")
editor.write("parts.xml", [[<Layout><Component name="Bar" value="0" most="1" face="ok">
  <Panel><Image size="80 8" fill="{value / most}"/><Image src="art/{face}.png"/></Panel>
</Component></Layout>]])
layout("a.xml", [[
  <Import src="parts.xml"/>
  <Bar value="{units[target].health}" most="{units[1].max_health}" face="{hero.face}"/>
  <Repeat id="party" pos="0 80" items="{party}">
    <Label text="{units[item].name}" color="{sides[units[item].side]}" opacity="{hero.fade}"/>
  </Repeat>
  <Label id="rank" pos="200 0" text="{msg('rank', hero)}" text-align="{英雄.对齐}" visible="{#mail > 0 and hero.mood == 'calm'}"/>
  <Label id="gold" pos="200 40" text="{if(hero.is_rich, hero.gold * 2)}" size="{box.size}"/>
]])
editor.write(".editor/sample.json", '{ "hero": { "gold": 7 }, "a.xml": { "hero": { "gold": 8 } } }') play.wait(1.1)
editor.run("show-data") click("invent_data")
same(editor.problems()[1], nil) same(#editor.value("party", "items"), 6)
same(editor.value("rank", "text"), "Chief") same(editor.value("rank", "visible"), true) same(editor.value("gold", "text"), "16")
has(editor.text(".editor/sample.json"), '"gold": 7') has(editor.text(".editor/sample.json"), "对齐")
click("invent_data") has(ui.find("notice").text, "already has")
