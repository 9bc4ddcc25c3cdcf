<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href=".maodian/layout.xsd"?>
<Layout version="1">
  <Component name="Hill" shade="">
    <Panel side="bottom" pivot="top" size="1100 1100" radius="50%" background="{shade}"/>
  </Component>

  <Component name="Setting" text="">
    <Panel layout="row" align="center" height="36">
      <Label text="{text}" grow="1"/>
      <Children/>
    </Panel>
  </Component>

  <Panel layer="world" background="linear-gradient(180deg, #141a3c, #c8687a)" hit="none">
    <Panel side="bottom" pos="330 -110" size="220 220" radius="50%" background="linear-gradient(180deg, #ffe9b8, #ff9d6c)"
           shadow="0 0 90 #ffb070"/>
    <Hill pos="40% -190" shade="#4a3562"/>
    <Hill pos="-38% -230" shade="#33284f"/>
    <Hill pos="6% -110" shade="#1a1834"/>
  </Panel>

  <Panel id="menu" to="safe" side="center" pos="0 -70" layout="column" align="center" gap="12">
    <Timeline autoplay="true" easing="out-cubic"><Track property="translate" from="0 24" duration="0.6s"/></Timeline>
    <Label text="@title" font-size="72" bold="true" color="white" shadow="0 4 16 #0008"/>
    <Label id="games" text="@games-played" color="#e4d4e8" padding="0 0 0 20"/>
    <Button id="play" text="@play" style="primary menu" bold="true" autofocus="true" on-click="start_game()"/>
    <Button id="open_options" text="@options" style="menu" on-click="ui.find('options'):open()"/>
  </Panel>

  <Dialog id="options" title="@options" visible="false" modal="true" side="center" width="420" layout="column" gap="10" padding="16 4 16 16">
    <Setting text="@volume"><Slider id="volume" value="{settings.volume}" width="200"/></Setting>
    <Setting text="@subtitles"><CheckBox id="subtitles" style="switch" checked="{settings.subtitles}"/></Setting>
    <Setting text="@language">
      <Dropdown value="{language()}" width="200" on-change="ui.language = event.value">
        <Option value="en" text="English"/>
        <Option value="zh-CN" text="简体中文"/>
      </Dropdown>
    </Setting>
    <Button id="done" text="@done" style="primary" height="38" on-click="ui.find('options'):close()"/>
  </Dialog>

  <Script src="main.lua"/>
</Layout>
