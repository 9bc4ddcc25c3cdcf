<Layout version="1">
  <Import src="common.xml"/>
  <Style name="property" height="30" layout="row" align="center" gap="4" padding="6 0 8 0"/>
  <Style name="origin" size="6 6" radius="3"/>
  <Style name="caption" width="86" wrap="false" overflow="ellipsis" color="{palette.text_muted}" tooltip-side="left">
    <When state="written" color="{palette.text}"/>
  </Style>
  <Style name="input" width="0" grow="1"/>
  <Style name="part" style="input" padding="20 3 4 3"/>
  <Style name="prefix" side="left" size="20 100%" text-align="center" font-size="11" hit="self" cursor="resize-ew" color="#7d8695"/>
  <Style name="swatch" size="26 26" radius="5" hit="self" cursor="hand" border="1 {palette.border_strong}"/>
  <Style name="mini" style="tool" size="22 26"/>
  <Style name="range" padding="30 3 2 3"/>
  <Style name="range-prefix" width="30"/>
  <Style name="narrow" padding="23 3 2 3"/>
  <Style name="narrow-prefix" width="23"/>
  <Style name="detail" layout="column" gap="4" padding="16 2 8 4"/>
  <Style name="controls" layout="row" align="center" gap="4"/>
  <Style name="card" layout="column" gap="4" padding="4" radius="7" border="1 {palette.border}"/>
  <Style name="entry" width="84" padding="4 0 0 0" wrap="false" overflow="ellipsis"/>
  <Style name="pad" size="110 72" radius="6" background="{palette.field}" hit="self" cursor="crosshair"/>
  <Style name="graph" style="input" height="64"/>
  <Style name="strip" style="controls input" wrap="true" min-size="auto 26"/>
  <Style name="curve" justify="space-between" radius="5" padding="3" border="1 {palette.border_strong}"/>
  <Style name="stop" size="18 20" radius="4" border="2 white" ring="1 #0008"/>
  <Style name="chip" size="18 18" radius="4"><When state="on" ring="2 {palette.link}"/></Style>
  <Style name="fill-type" style="tool input" height="26"/>
  <Style name="preset" style="tool" size="26 26"/>

  <Component name="Section" caption="" open="true">
    <Panel height="34" layout="row" align="center" gap="2" padding="0 4 0 0" hit="self">
      <Panel side="top" pos="0 4" size="100% 1" background="{palette.border}"/>
      <Mark shape="{if(open, 'down', 'right')}" size="14 14" color="{palette.text_muted}" translate="3 0"/>
      <Label text="{caption}" style="heading" font-size="12" padding="2 0"/>
    </Panel>
  </Component>
  <Component name="FillType" sample="white">
    <Button style="fill-type"><Panel side="center" size="16 16" radius="4" background="{sample}" hit="none"/></Button>
  </Component>
  <Component name="Wide" glyph="plus" caption="">
    <Button style="small input" layout="row" align="center" justify="center" gap="6">
      <Icon name="{glyph}" size="14 14"/><Label text="{caption}" wrap="false"/>
    </Button>
  </Component>
  <Component name="Tile" glyph="sparkles" caption="">
    <Button style="tool input" height="48" layout="column" align="center" justify="center" gap="2" border="1 {palette.border}">
      <Icon name="{glyph}" size="18 18"/><Label text="{caption}" font-size="11" wrap="false"/>
    </Button>
  </Component>
  <Component name="Spot">
    <Button style="preset" size="22 22" radius="4"><Panel side="center" size="6 6" radius="2" background="#8d96a6" hit="none"/></Button>
  </Component>

  <Panel>
    <Panel dock="top" layout="column" gap="6" padding="8" visible="{inspector.type ~= nil}">
      <Panel height="26" layout="row" align="center" gap="8" padding="4 0 0 0">
        <Icon name="{inspector.icon}" size="16 16" color="{palette.link}"/>
        <Label id="inspector_type" text="{inspector.type}" style="heading" min-size="74 auto"/>
        <Edit id="inspector_id" style="input" placeholder="id" visible="{inspector.has_id}"/>
      </Panel>
      <Panel id="inspector_bar" layout="row" gap="4"><Search id="inspector_search"/><Dropdown id="state" width="116" tooltip="@state-hint"/></Panel>
    </Panel>
    <ScrollView id="inspector" dock="fill" layout="column" padding="0 0 4 12" scroll-axes="vertical"/>
    <Label style="hint" text="@inspector-empty" visible="{inspector.type == nil}"/>
    <ContextMenu id="menu_field" automatic="false"/>

    <Panel id="presets" visible="false" layout="row" align="center" gap="12" padding="16 0 8 6">
      <Panel layout="grid" columns="3" width="72" padding="3" radius="6" background="{palette.field}">
        <Spot id="preset_top_left" tag="anchor-top-left"/><Spot id="preset_top" tag="anchor-top"/><Spot id="preset_top_right" tag="anchor-top-right"/>
        <Spot id="preset_left" tag="anchor-left"/><Spot id="preset_center" tag="anchor-center"/><Spot id="preset_right" tag="anchor-right"/>
        <Spot id="preset_bottom_left" tag="anchor-bottom-left"/><Spot id="preset_bottom" tag="anchor-bottom"/><Spot id="preset_bottom_right" tag="anchor-bottom-right"/>
      </Panel>
      <Panel layout="column" gap="6" font-size="12" color="{palette.text_muted}">
        <Panel layout="row" align="center">
          <Label text="@stretch" width="52"/>
          <Tool id="preset_stretch_x" style="preset" tag="stretch-x" glyph="move-horizontal"/>
          <Tool id="preset_stretch_y" style="preset" tag="stretch-y" glyph="move-vertical"/>
          <Tool id="preset_stretch_both" style="preset" tag="stretch-both" glyph="expand"/>
          <Tool id="preset_none" style="preset" tag="anchor-none" glyph="unlink"/>
        </Panel>
        <Panel layout="row" align="center">
          <Label text="@dock" width="52"/>
          <Tool id="preset_dock_left" style="preset" tag="dock-left" glyph="panel-left"/>
          <Tool id="preset_dock_top" style="preset" tag="dock-top" glyph="panel-top"/>
          <Tool id="preset_dock_right" style="preset" tag="dock-right" glyph="panel-right"/>
          <Tool id="preset_dock_bottom" style="preset" tag="dock-bottom" glyph="panel-bottom"/>
          <Tool id="preset_dock_fill" style="preset" tag="dock-fill" glyph="square"/>
        </Panel>
      </Panel>
    </Panel>
  </Panel>

  <Panel id="colors" layer="popup" visible="false" style="floating" pivot="top-right" keep-on-screen="true" width="264"
         layout="column" gap="8" padding="12 6 12 12" background="{palette.surface}" hit="self" focusable="true" ring="none">
    <Panel style="controls">
      <Label id="colors_title" style="cut" bold="true"/>
      <Tool id="colors_close" style="mini" glyph="x" tooltip="@colors-close"/>
    </Panel>
    <Panel id="fill_types" layout="row" gap="2" padding="2" radius="7" background="{palette.sunken}">
      <Tool id="fill_none" style="fill-type" glyph="ban" tooltip="@fill-none"/>
      <FillType id="fill_solid" sample="#c3cad6" tooltip="@fill-solid"/>
      <FillType id="fill_linear" sample="linear-gradient(#f2f5fa, #3a414e)" tooltip="@fill-linear"/>
      <FillType id="fill_radial" sample="radial-gradient(#f2f5fa, #3a414e 80%)" tooltip="@fill-radial"/>
      <FillType id="fill_conic" sample="conic-gradient(#f2f5fa, #3a414e)" tooltip="@fill-conic"/>
      <Tool id="fill_image" style="fill-type" glyph="image" tooltip="@fill-image"/>
    </Panel>
    <Label id="mask_hint" text="@mask-hint" font-size="12" color="{palette.text_muted}"/>
    <Panel id="gradient" layout="column" gap="6">
      <Panel height="30">
        <Mark shape="checker" side="center" size="100%-16 18" padding="1" radius="3" background="white" color="#c4c7cc"/>
        <Panel id="stops_band" side="center" size="100%-16 18" radius="3"/>
        <Sketch id="stops" hit="self" cursor="crosshair" tooltip="@stops-hint"/>
      </Panel>
      <Panel style="controls">
        <Panel id="gradient_numbers" style="controls input"/>
        <Tool id="gradient_reverse" style="mini" glyph="arrow-left-right" tooltip="@gradient-reverse"/>
        <Tool id="gradient_repeat" style="mini" glyph="repeat" tooltip="@gradient-repeat"/>
        <Tool id="stop_remove" style="mini" glyph="trash-2" tooltip="@stop-remove"/>
      </Panel>
    </Panel>
    <Panel id="colors_body" layout="column" gap="4">
      <ColorPicker id="color" alpha="true" width="100%">
        <Part name="panel" gap="2"/>
        <Part name="square" height="124"/>
        <Part name="code" visible="false"/>
      </ColorPicker>
      <Panel id="colors_code_line" style="controls">
        <Tool id="color_eyedropper" style="tool" size="26 26" glyph="pipette" tooltip="@eyedropper"/>
        <Edit id="color_code" style="input" width="51" tooltip="@color-code"/>
      </Panel>
      <Panel id="colors_rgb" style="controls"/>
      <Panel id="colors_hsb" style="controls"/>
      <Label text="@colors-palette" style="muted" font-size="12" padding="0 4 0 0"/>
      <Panel id="colors_named" layout="row" wrap="true" gap="4"/>
    </Panel>
  </Panel>
  <Sketch id="eyedropper" layer="guide" visible="false" focusable="true" ring="none" cursor="crosshair" font-size="12"/>
</Layout>
