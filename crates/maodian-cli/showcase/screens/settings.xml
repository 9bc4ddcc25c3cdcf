<?xml version="1.0" encoding="UTF-8"?>
<!-- Every control is bound both ways, so nothing here reads or writes one. -->
<Layout version="1">
  <Import src="../parts/common.xml"/>
  <Import src="controls.xml"/>

  <Component name="Setting" text="" note="">
    <Panel height="56" layout="row" align="center" gap="16" padding="16 0" style="well">
      <Panel layout="column" width="0" grow="1">
        <Label text="{text}"/>
        <Label text="{note}" visible="{note ~= ''}" style="note"/>
      </Panel>
      <Children/>
    </Panel>
  </Component>

  <Component name="Volume" text="" value="0">
    <Setting text="{text}">
      <Slider id="slider" value="{value}" width="250" step="5"/>
      <Label text="{value}" width="32" text-align="end" style="heading"/>
    </Setting>
  </Component>

  <Style name="page" layout="column" gap="8" padding="16 8 0 8"/>

  <Window id="settings" title="@settings" visible="{open.settings}" modal="true" size="740 480">
    <Tabs id="pages" strip="left" left="22" top="0" right="-22" bottom="settings_foot.top">
      <Tab value="game" text="@settings-game" icon="gamepad-2" style="page">
        <Setting text="@settings-language">
          <Dropdown id="language" value="{language()}" width="190" on-change="ui.language = event.value">
            <Option value="en" text="English"/>
            <Option value="zh-CN" text="简体中文"/>
            <Option value="pseudo" text="@language-pseudo"/>
          </Dropdown>
        </Setting>
        <Setting text="@settings-challenge">
          <Radio id="gentle" text="@challenge-gentle" value="gentle" choice="{settings.challenge}"/>
          <Radio id="fair" text="@challenge-fair" value="fair" choice="{settings.challenge}"/>
          <Radio id="fierce" text="@challenge-fierce" value="fierce" choice="{settings.challenge}"/>
        </Setting>
        <Setting text="@settings-names" note="@settings-names-note"><CheckBox id="names" style="switch" checked="{settings.shows_names}"/></Setting>
        <Setting text="@settings-damage" note="@settings-damage-note"><CheckBox id="damage" style="switch" checked="{settings.shows_damage}"/></Setting>
        <Setting text="@settings-stick" note="@settings-stick-note"><CheckBox style="switch" checked="{settings.shows_stick}"/></Setting>
      </Tab>
      <Tab value="sound" text="@settings-sound" icon="volume-2" style="page">
        <Volume id="master" text="@volume-master" value="{settings.master}"/>
        <Volume text="@volume-music" value="{settings.music}"/>
        <Volume text="@volume-effects" value="{settings.effects}"/>
        <Volume text="@volume-voices" value="{settings.voices}"/>
      </Tab>
      <Tab value="controls" text="@settings-controls" icon="keyboard" style="page">
        <Controls id="controls" height="0" grow="1"/>
      </Tab>
      <Tab value="addons" text="@settings-addons" icon="puzzle" style="page">
        <Setting text="@meter" note="@meter-note"><CheckBox id="has_meter" style="switch" checked="{settings.has_meter}"/></Setting>
      </Tab>
    </Tabs>

    <Panel id="settings_foot" dock="bottom" layout="row" gap="10" align="center" padding="8 10 0 0">
      <Button id="log_out" text="@settings-leave" height="36" on-click="ui.post('leave')"/>
      <Panel grow="1"/>
      <Button id="reset" text="@settings-reset" height="36" on-click="ui.post('reset-settings')"/>
      <Button id="done" text="@done" style="primary" size="130 38" on-click="ui.find('settings'):close()"/>
    </Panel>
  </Window>
</Layout>
