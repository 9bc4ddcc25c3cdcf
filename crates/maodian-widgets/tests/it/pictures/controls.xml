<Layout version="1">
  <Style name="line" layout="row" gap="12" align="center"/>
  <Panel size="100% 100%" background="{palette.window}" layout="column" gap="8" padding="8">
    <Panel style="line">
      <Button text="Focused"/>
      <Button id="hovered" text="Hovered"/>
      <Button text="On" toggle="true" checked="true"/>
      <Button text="Off" enabled="false"/>
      <Button text="好"/>
    </Panel>
    <Panel style="line">
      <CheckBox text="On" checked="true"/>
      <CheckBox text="Off"/>
      <CheckBox text="Some" mixed="true"/>
      <CheckBox style="switch" checked="true"/>
      <Radio text="A" checked="true"/>
      <Radio text="B" enabled="false"/>
    </Panel>
    <Panel style="line">
      <Slider width="140" value="40"/>
      <Progress width="140" value="70" text="70 / 100"/>
      <Spinner width="130" value="12"/>
    </Panel>
    <Panel style="line">
      <Dropdown width="130" value="high"><Option value="high" text="High"/></Dropdown>
      <ColorPicker compact="true" value="tomato"/>
      <Icon name="gem.png"/>
      <Mark shape="check" color="{palette.success}"/>
      <Clip src="gem.png" cells="2 1" playing="false"/>
      <Image src="gem.png" size="48 48"><Cooldown id="cooldown"/></Image>
      <Progress size="48 48" value="70" fill-from="clockwise"/>
    </Panel>
    <Panel style="line">
      <Joystick x="0.5"/>
      <Repeat count="3" layout="row" gap="6"><Button text="{index}"/></Repeat>
    </Panel>
  </Panel>
</Layout>
