<Layout version="1">
  <Import src="common.xml"/>
  <Panel id="pen_bar" style="floating" visible="false" side="bottom" pos="0 -12" layout="row" align="center" gap="2"
         padding="12 4 4 4" hit="self" focusable="true" ring="none" cursor="default" font-size="12">
    <Label id="pen_hint" style="muted" padding="0 0 8 0"/>
    <Tool id="pen_curve" tag="pen-curve" glyph="tangent"/>
    <Tool id="pen_close" tag="pen-close" glyph="pentagon"/>
    <Tool id="pen_remove" tag="pen-remove" glyph="trash-2"/>
    <Button id="pen_done" tag="pen-done" style="primary small" text="@pen-done" tab-index="-1"/>
  </Panel>
</Layout>
