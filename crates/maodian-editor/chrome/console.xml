<Layout version="1">
  <Import src="common.xml"/>
  <Panel>
    <Panel style="bar" dock="bottom">
      <Edit id="console_line" width="0" grow="1" placeholder="@console-hint"/>
      <Tool tag="clear-console" glyph="eraser"/>
    </Panel>
    <List id="console" dock="fill" row-height="22" items="{console}">
      <Panel layout="row" align="center" gap="8" padding="12 0"
             color="{({typed = palette.text_muted, sent = palette.link, warning = palette.warning, error = palette.danger})[item.tone]}">
        <Icon size="13 13" name="{({typed = 'chevron-right', sent = 'send', warning = 'triangle-alert', error = 'circle-x'})[item.tone] or 'dot'}"/>
        <Label text="{item.text}" style="cut"/>
      </Panel>
    </List>
  </Panel>
</Layout>
