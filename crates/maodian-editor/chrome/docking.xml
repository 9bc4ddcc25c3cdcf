<Layout version="1">
  <Style name="panel-group" dock="fill" hit="self"/>
  <Style name="panel-strip" dock="top" layout="row" wrap="true" padding="4 0 26 0" hit="self"/>
  <Style name="panel-rule" dock="top" height="1" background="{palette.border}"/>
  <Style name="panel-window" resizable="true" closable="false" movable="false" keep-on-screen="true" min-size="220 120" radius="8"
         border="none" ring="1 {palette.border_strong}" shadow="0 12 32 #000a">
    <Part name="title-bar" height="0" clip="true"/>
  </Style>

  <Component name="PanelTab" panel="" caption="" glyph="circle" front="false" compact="false">
    <Panel height="32" layout="row" align="center" padding="{if(compact, '7 0', '9 0')}" hit="self" tooltip="{if(compact, caption)}"
           color="{if(front, palette.text, palette.text_muted)}">
      <Icon name="{glyph}" size="15 15" visible="{compact}"/>
      <Label text="{caption}" wrap="false" visible="{not compact}"/>
      <Panel side="bottom" size="100%-18 2" radius="1" visible="{front}"
             background="{if(focused_panel == panel, palette.accent, palette.border_strong)}"/>
      <When state="hover" color="{palette.text}"/>
      <When if="{focused_panel == panel}" background="{palette.accent_soft}"/>
    </Panel>
  </Component>

  <Component name="ClosePanel">
    <Button style="tool" side="top-right" pos="-4 5" size="22 22" tooltip="@cmd-close-panel" focusable="false">
      <Icon name="x" side="center" size="13 13"/>
    </Button>
  </Component>

  <Component name="DropGuide" at="center" glyph="circle">
    <Panel side="{at}" size="30 30" radius="6" shadow="0 2 8 #0008" border="1 {palette.border_strong}" background="{palette.popup}">
      <Icon name="{glyph}" side="center" size="18 18"/>
      <When if="{docking.side == at}" background="{palette.accent}" border="none" color="white"/>
    </Panel>
  </Component>

  <Component name="DropTargets">
    <Panel layer="guide" hit="none" visible="{docking ~= nil}">
      <Panel id="drop_preview" pos="{docking.preview.pos}" size="{docking.preview.size}" radius="4" background="#3d74e838" border="2 {palette.accent}"/>
      <Panel pos="{docking.guides.pos}" size="{docking.guides.size}" visible="{docking.guides ~= nil}">
        <Panel side="center" size="100%-24 100%-24">
          <DropGuide at="left" glyph="panel-left"/><DropGuide at="right" glyph="panel-right"/>
          <DropGuide at="top" glyph="panel-top"/><DropGuide at="bottom" glyph="panel-bottom"/>
          <DropGuide glyph="{docking.middle or 'circle'}"/>
        </Panel>
      </Panel>
      <Label text="{docking.title}" to="pointer" pos="14 12" padding="8 3" radius="5" background="{palette.accent}" color="white" shadow="0 3 10 #0008"/>
    </Panel>
  </Component>
</Layout>
