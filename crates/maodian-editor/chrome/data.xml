<Layout version="1">
  <Panel>
    <Panel style="bar" height="auto" wrap="true" gap="6" padding="8 6">
      <Button id="invent_data" tag="invent-data" style="small" text="@cmd-invent-data"/>
      <Button id="capture_data" tag="capture-data" style="small" text="@cmd-capture-data"/>
      <Label text="{data_fault or msg('data-hint')}" tooltip="{data_fault or msg('data-hint')}" style="cut" min-size="160 auto" padding="4 0"
             font-size="12" color="{if(data_fault, palette.danger, palette.text_muted)}"/>
    </Panel>
    <Edit id="data_text" style="code" dock="fill" placeholder='{{ "gold": 120, "bag": [{{ "name": "Potion" }}] }}'/>
  </Panel>
</Layout>
