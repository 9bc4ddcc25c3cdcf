<?xml version="1.0" encoding="UTF-8"?>
<!-- Pictures of keys and gamepad buttons. -->
<Layout version="1">
  <Import src="common.xml"/>

  <Component name="KeyCap" text="">
    <Label text="{text}" min-size="22 22" padding="6 0" radius="5" font-size="12" bold="true" text-align="center" wrap="false"
           background="linear-gradient(180deg, #34466a, #1a2740)" border="1 #a98748" color="{palette.gold}"/>
  </Component>

  <Component name="PadCap" button="">
    <Label text="{pad_buttons[button].label}" min-size="22 22" padding="6 0" radius="11" font-size="12" bold="true" text-align="center"
           wrap="false" background="#101828" border="1.5 {pad_buttons[button].color or '#a3aec4'}"
           color="{pad_buttons[button].color or palette.cream}"/>
  </Component>

  <!-- What to press for an action, on the device that the player is using. A finger needs none. -->
  <Component name="Prompt" action="">
    <Panel layout="row" hit="none">
      <KeyCap id="key" text="{bindings[action].label}"
              visible="{if(bindings[action].key, input_device() == 'mouse' or input_device() == 'keyboard', false)}"/>
      <PadCap id="pad" button="{bindings[action].pad or ''}" visible="{if(bindings[action].pad, input_device() == 'pad', false)}"/>
    </Panel>
  </Component>

  <Component name="Hint" text="">
    <Panel layout="row" gap="5" align="center">
      <Panel layout="row" gap="3" align="center"><Children/></Panel>
      <Label text="{text}" style="note" wrap="false"/>
    </Panel>
  </Component>
</Layout>
