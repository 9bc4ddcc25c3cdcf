<Layout version="1">
  <Style name="setting" width="0" grow="1"/>
  <Style name="figure" width="64" text-align="end" wrap="false"/>
  <Component name="Setting" caption="">
    <Panel layout="row" align="center" gap="8">
      <Label text="{caption}" width="104" style="muted"/>
      <Children/>
    </Panel>
  </Component>
  <Component name="Stat" amount="0" caption="">
    <Panel width="0" grow="1" layout="column" padding="10 8" radius="6" background="{palette.field}">
      <Label text="{amount}" font-size="16" wrap="false"/>
      <Label text="{caption}" style="muted" font-size="11"/>
    </Panel>
  </Component>
  <ScrollView dock="fill" layout="column" gap="6" padding="14 12" scroll-axes="vertical">
    <Label text="@settings" style="heading" padding="0 0 0 2"/>
    <Setting caption="@setting-entry"><Edit id="setting_entry" style="setting" placeholder="main.xml"/></Setting>
    <Setting caption="@device-design"><Edit id="setting_design" style="setting" placeholder="1280 × 720"/></Setting>
    <Setting caption="@setting-fit">
      <Dropdown id="setting_fit" style="setting" placeholder="@fit-none">
        <Option value="none" text="@fit-none"/><Option value="width" text="@fit-width"/><Option value="height" text="@fit-height"/>
        <Option value="contain" text="@fit-contain"/><Option value="cover" text="@fit-cover"/>
      </Dropdown>
    </Setting>
    <Setting caption="@setting-fonts"><Edit id="setting_fonts" style="setting" placeholder="fonts/Body.ttf, fonts/Emoji.ttf"/></Setting>
    <Setting caption="@setting-language"><Edit id="setting_language" style="setting" placeholder="en"/></Setting>
    <Setting caption="@setting-theme"><Edit id="setting_theme" style="setting" placeholder="dark"/></Setting>

    <Label text="@cmd-publish" style="heading" padding="0 14 0 2"/>
    <Setting caption="@pack-file">
      <Edit id="pack_path" style="setting" text="{publish.path}"/>
      <Button id="publish" tag="publish" style="small primary" text="@cmd-publish"/>
    </Setting>
    <Repeat items="{publish.faults}" layout="column" gap="4">
      <Label text="{item.text}" font-size="12" color="{if(item.error, palette.danger, palette.warning)}"/>
    </Repeat>
    <Panel layout="column" gap="6" visible="{publish.pack ~= nil}">
      <Panel layout="row" gap="6">
        <Stat amount="{publish.pack.files}" caption="@pack-files"/>
        <Stat amount="{publish.pack.images}" caption="@pack-images"/>
        <Stat amount="{publish.pack.pages}" caption="@pack-pages"/>
        <Panel width="0" grow="1.4" layout="column" padding="10 8" radius="6" background="{palette.field}">
          <Label text="{publish.pack.size}" font-size="16" wrap="false"/>
          <Label text="@pack-size" style="muted" font-size="11"/>
        </Panel>
      </Panel>
      <Panel layout="row" color="{palette.text_muted}" font-size="11" padding="0 8 0 0">
        <Label text="@pack-layout" style="cut"/>
        <Label text="@pack-widgets" style="figure"/><Label text="@pack-draws" style="figure"/><Label text="@pack-textures" style="figure" width="76"/>
      </Panel>
      <Repeat items="{publish.pack.layouts}" layout="column" gap="4">
        <Panel layout="row">
          <Label text="{item.path}" style="cut"/>
          <Label text="{item.widgets}" style="figure"/><Label text="{item.draws}" style="figure"/><Label text="{item.textures}" style="figure" width="76"/>
        </Panel>
      </Repeat>
      <Label text="@pack-left-out" style="muted" font-size="11" padding="0 8 0 0" visible="{#publish.pack.left_out > 0}"/>
      <Repeat items="{publish.pack.left_out}" layout="column" gap="4">
        <Panel layout="row" gap="8">
          <Label text="{item.path}" style="cut"/>
          <Label text="{msg('pack-reason', {reason = item.reason})}" style="muted" wrap="false"/>
        </Panel>
      </Repeat>
      <Repeat items="{publish.pack.sheets}" layout="row" wrap="true" gap="8" padding="0 8 0 0">
        <Image src="{item.image}" size="160 160" mode="contain" background="{palette.desk}" border="1 {palette.border}">
          <Label text="{item.size}" side="bottom-right" pos="-4 -4" font-size="11" padding="5 1" radius="4" background="#000b"/>
        </Image>
      </Repeat>
    </Panel>
  </ScrollView>
</Layout>
