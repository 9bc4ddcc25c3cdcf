<?xml version="1.0" encoding="UTF-8"?>
<!-- The key bindings: a page of the settings, and the prompt that waits for a key or a button. -->
<Layout version="1">
  <Import src="../parts/prompts.xml"/>

  <Component name="ActionName" action="{nil}">
    <Label text="{if(action.skill, msg('skill-name', skills[action.skill]), msg('action-name', action))}" wrap="false" overflow="ellipsis"/>
  </Component>

  <Component name="BindButton" action="{nil}" device="key">
    <Button size="132 32" padding="0" layout="row" align="center" justify="center" on-click="listen(action, device)">
      <KeyCap text="{bindings[action.name].label}" visible="{device == 'key' and bindings[action.name].key ~= false}"/>
      <PadCap button="{bindings[action.name].pad or ''}" visible="{device == 'pad' and bindings[action.name].pad ~= false}"/>
      <Label text="@controls-none" visible="{bindings[action.name][device] == false}" font-size="13" color="{palette.text_disabled}"/>
    </Button>
  </Component>

  <Component name="Controls">
    <Panel layout="column" gap="6">
      <Panel layout="row" gap="8" padding="16 0 20 0" style="note">
        <Label text="@controls-action" grow="1"/>
        <Label text="@controls-keyboard" width="132" text-align="center"/>
        <Label text="@controls-gamepad" width="132" text-align="center"/>
      </Panel>
      <ScrollView id="view" height="0" grow="1" layout="column" padding="0 6" style="well">
        <Repeat id="rows" items="{actions}" layout="column">
          <Panel height="40" layout="row" gap="8" align="center" padding="14 0 20 0" background="{if(index % 2 == 0, '#ffffff08')}">
            <Image src="{if(item.skill, '/art/skills/' .. skills[item.skill].kind .. '.webp')}" visible="{item.skill ~= nil}" size="26 26" radius="5"/>
            <Icon name="{item.icon}" visible="{item.skill == nil}" size="26 20" color="{palette.gold}"/>
            <ActionName action="{item}" width="0" grow="1"/>
            <BindButton id="key" action="{item}" device="key"/>
            <BindButton id="pad" action="{item}" device="pad"/>
          </Panel>
        </Repeat>
      </ScrollView>
    </Panel>
  </Component>

  <!-- Nothing in it takes the focus, so every key and button comes to its handlers before it can navigate. -->
  <Panel id="listener" layer="popup" modal="true" visible="{listening ~= nil}" background="#060a18b0" filter="smooth"
         on-key="hear_key(event)" on-key-up="hear_release(event)" on-pad="hear_button(event)" on-stick="event:stop()">
    <Panel side="center" width="420" layout="column" align="center" gap="10" padding="30 28 30 26" background="/art/frames/window.webp" slice="28">
      <Icon name="{if(listening.device == 'pad', 'gamepad-2', 'keyboard')}" size="40 40" color="{palette.gold}"/>
      <ActionName action="{listening.action}" style="heading" font-size="20"/>
      <Label id="asked" text="{msg('controls-press', {device = listening.device or 'key'})}" text-align="center">
        <When if="{listening.is_refused}" text="@controls-reserved" color="{sides.foe}"/>
      </Label>
      <Rule width="240"/>
      <Panel layout="row" gap="10">
        <Button id="unbind" focusable="false" size="150 36" layout="row" gap="8" align="center" justify="center" on-click="finish()">
          <KeyCap text="Del" visible="{input_device() == 'mouse' or input_device() == 'keyboard'}"/>
          <PadCap button="south" visible="{input_device() == 'pad'}"/>
          <Label text="@controls-clear"/>
        </Button>
        <Button id="stop_listening" focusable="false" size="150 36" layout="row" gap="8" align="center" justify="center" on-click="cancel()">
          <KeyCap text="Esc" visible="{input_device() == 'mouse' or input_device() == 'keyboard'}"/>
          <PadCap button="east" visible="{input_device() == 'pad'}"/>
          <Label text="@cancel"/>
        </Button>
      </Panel>
    </Panel>
  </Panel>

  <Script><![CDATA[
    local chords = ui.shared "game.chords"
    local data = ui.data

    -- The menus need these.
    local RESERVED = { enter = true, tab = true, up = true, down = true, left = true, right = true }

    function listen(action, device) data.listening = { action = ui.copy(action), device = device } end

    function cancel() data.listening = nil end

    function finish(control, label)
      ui.post("bind", { action = data.listening.action.name, device = data.listening.device, control = control, label = label })
      cancel()
    end

    function hear_key(event)
      event:stop()
      -- The key that opened the prompt may still be held, and a modifier may be the start of a chord.
      if event.repeated or chords.is_modifier(event.key) then return end
      local chord = chords.id(event)
      if chord == "escape" then
        cancel()
      elseif chord == "delete" then
        finish()
      elseif RESERVED[chord] then
        data.listening.is_refused = true
      elseif data.listening.device == "key" then
        finish(chord, chords.label(event))
      end
    end

    -- A modifier that comes up with no other key is bound by itself.
    function hear_release(event)
      if data.listening and data.listening.device == "key" and chords.is_modifier(event.key) and not event.cancelled then
        finish(chords.id(event), chords.label(event))
      end
    end

    function hear_button(event)
      event:stop()
      if event.action == "back" then
        cancel()
      elseif event.action == "accept" then
        finish()
      elseif RESERVED[event.button] then
        data.listening.is_refused = true
      elseif data.listening.device == "pad" then
        finish(event.button)
      end
    end
  ]]></Script>
</Layout>
