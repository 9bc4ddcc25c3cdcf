<Layout version="1">
  <Component name="Device">
    <Panel size="50% 50%">
      <Dropdown id="choice" side="top" pos="0 12" width="180" max-size="100%-24 auto"/>
      <Panel id="glass" side="top" pos="0 46" background="#232730" ring="1 {palette.border_strong}"/>
    </Panel>
  </Component>
  <Panel background="{palette.desk}">
    <Device id="screen0" tag="{1}" side="top-left"/>
    <Device id="screen1" tag="{2}" side="top-right"/>
    <Device id="screen2" tag="{3}" side="bottom-left"/>
    <Device id="screen3" tag="{4}" side="bottom-right"/>
  </Panel>
</Layout>
