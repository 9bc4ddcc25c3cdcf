<Layout version="1">
  <Import src="common.xml"/>
  <Style name="property" height="30" layout="row" align="center" gap="4" padding="6 0 8 0"/>
  <Style name="origin" size="6 6" radius="3"/>
  <Style name="caption" width="86" wrap="false" overflow="ellipsis" color="{palette.text_muted}" tooltip-side="left">
    <When state="written" color="{palette.text}"/>
  </Style>
  <Style name="input" width="0" grow="1"/>
  <Style name="part" style="input" padding="20 3 4 3"/>
  <Style name="prefix" side="left" size="20 100%" text-align="center" font-size="11" hit="self" cursor="resize-ew" color="{palette.text_disabled}"/>
  <Style name="swatch" size="26 26" radius="5" hit="self" cursor="hand" border="1 {palette.border_strong}"/>
  <Style name="mini" style="tool" size="22 26"/>
  <Style name="preset" style="tool" size="26 26"/>

  <Component name="Section" caption="" open="true">
    <Panel height="34" layout="row" align="center" gap="2" padding="0 4 0 0" hit="self">
      <Panel side="top" pos="0 4" size="100% 1" background="{palette.border}"/>
      <Mark shape="{if(open, 'down', 'right')}" size="14 14" color="{palette.text_muted}" translate="3 0"/>
      <Label text="{caption}" style="heading" font-size="12" padding="2 0"/>
    </Panel>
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

  <Panel id="colors" layer="popup" visible="false">
    <Panel id="colors_outside" hit="self"/>
    <Panel id="colors_box" style="floating" pivot="top-right" keep-on-screen="true" layout="column" gap="10" padding="12" hit="self">
      <ColorPicker id="color" alpha="true"/>
      <Panel id="colors_named" width="220" layout="row" wrap="true" gap="4"/>
    </Panel>
  </Panel>
</Layout>
