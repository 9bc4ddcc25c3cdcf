<Layout version="1">
  <Panel>
    <List id="problems" row-height="26" items="{problems.rows}">
      <Panel style="line" tag="{index}" padding="12 0" tooltip="{item.text}">
        <Icon name="{if(item.error, 'circle-x', 'triangle-alert')}" size="14 14" color="{if(item.error, palette.danger, palette.warning)}"/>
        <Label text="{item.text}" style="cut"/>
        <Label text="{item.place}" style="muted" font-size="12"/>
      </Panel>
    </List>
    <Label style="hint" text="@no-problems" visible="{#problems.rows == 0}"/>
  </Panel>
</Layout>
