<?xml version="1.0" encoding="UTF-8"?>
<Layout version="1">
  <Import src="../parts/common.xml"/>

  <Panel layer="world" filter="smooth">
    <Image src="/art/lake.webp" size="100% 100%" mode="cover"/>
    <Repeat count="16" layout="none" size="100% 100%">
      <Image src="/art/lantern.webp" pos="{index * 37 % 100}% {24 + index * 23 % 52}%" scale="{0.4 + index % 5 * 0.13}" opacity="0.95">
        <Timeline autoplay="true" loop="true" ping-pong="true" easing="in-out-sine">
          <Track property="translate" from="0 0" to="{index % 3 * 14 - 14} {-24 - index % 4 * 16}" duration="7s"/>
        </Timeline>
      </Image>
    </Repeat>
  </Panel>

  <Panel id="login" left="safe.left" top="safe.top" right="safe.right" bottom="keyboard.bottom" color="{palette.cream}" filter="smooth">
    <Panel side="top" pos="-220 74" layout="column" align="center" gap="2">
      <Label text="@game-title" font-size="72" bold="true" letter-spacing="3" color="#fff0c8" shadow="0 3 14 #ff8a3c90"/>
      <Rule width="360" height="18"/>
      <Label text="@game-motto" font-size="18" letter-spacing="2" color="#e9d6e4"/>
    </Panel>

    <Panel id="card" side="center" pos="370 0" width="360" layout="column" gap="8" padding="32 28 32 32"
           background="/art/frames/window.webp" slice="28" tint="#fffffff0" color="{palette.text}" on-submit="enter()">
      <Timeline name="refuse" end="revert" easing="linear">
        <Track property="translate">
          <Key at="0"/><Key at="50ms" value="-10 0"/><Key at="130ms" value="8 0"/><Key at="210ms" value="-4 0"/><Key at="270ms"/>
        </Track>
        <Cue sound="refuse"/>
      </Timeline>

      <Label text="@login-title" style="heading" font-size="22" text-align="center"/>
      <Rule/>
      <Label text="@login-name" style="note"><When if="{account.name == ''}" text="@login-no-name" color="#ff9a8c"/></Label>
      <Panel layout="row" gap="8">
        <Edit id="name" text="{account.name}" grow="1" height="40" max-length="12" placeholder="@login-name-hint" menu="@edit-menu"/>
        <Button id="dice" size="40 40" tooltip="@login-dice" on-click="roll()"><Icon name="dices" side="center" size="20 20"/></Button>
      </Panel>
      <Label text="@login-password" style="note"/>
      <Edit id="password" password="true" height="40" placeholder="@login-password-hint" menu="@edit-menu"/>
      <Label text="@login-realm" style="note"/>
      <Dropdown id="realm" value="{account.realm}" size="auto 40">
        <Option value="lake" text="@realm-lake" icon="moon"/>
        <Option value="peak" text="@realm-peak" icon="mountain"/>
        <Option value="grove" text="@realm-grove" icon="trees" enabled="false"/>
      </Dropdown>
      <CheckBox text="@login-guide" id="guided" checked="{account.is_guided}" height="36" font-size="14"/>
      <Button id="enter" text="@login-enter" style="primary" height="48" font-size="18" autofocus="true" on-click="enter()"/>
    </Panel>

    <Panel side="bottom-right" pos="-24 -18" layout="row" gap="4" align="center">
      <Icon name="languages" size="18 18" color="#c9b6d6"/>
      <Button id="english" text="English" style="ghost" checked="{language() == 'en'}" on-click="ui.language = 'en'"/>
      <Button id="chinese" text="中文" style="ghost" checked="{language() == 'zh-CN'}" on-click="ui.language = 'zh-CN'"/>
    </Panel>
    <Label text="@login-credit" side="bottom-left" pos="24 -22" font-size="13" color="#c9b6d6"/>
  </Panel>

  <Script><![CDATA[
    local rolls, rolled = 0, nil

    function roll()
      rolls = rolls + 1
      rolled = ui.translate("any-name", { family = rolls * 5 % 12, given = rolls * 7 % 13 })
      ui.data.account.name = rolled
    end

    function enter()
      if ui.data.account.name:match "%S" then return ui.post "enter" end
      ui.data.account.name = ""
      ui.find("card"):play "refuse"
    end

    ui.watch("language()", function(_, before)
      if before and ui.data.account.name == rolled then roll() end
    end)

    if not ui.data.account.name then roll() end
  ]]></Script>
</Layout>
