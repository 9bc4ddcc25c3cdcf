<Layout version="1">
  <Import src="common.xml"/>
  <Style name="cell" width="0" grow="1" height="26" padding="10 0" wrap="false" overflow="ellipsis"/>
  <Panel>
    <Panel style="bar" height="auto" wrap="true" gap="6" padding="8 5">
      <Search id="messages_search" min-size="110 auto" max-size="220 auto"/>
      <Button id="add_language" tag="add-language" style="small" text="@cmd-add-language"/>
      <Panel layout="row" align="center" gap="2">
        <Tool id="add_message" tag="add-message" glyph="plus"/>
        <Tool id="extract_all" tag="extract-all" glyph="scan-text"/>
        <Rule/>
        <Tool id="export_translations" tag="export-translations" glyph="file-output"/>
        <Tool id="import_translations" tag="import-translations" glyph="file-input"/>
      </Panel>
      <Panel width="0" grow="1"/>
      <Label text="{msg('messages-missing', {count = messages.missing or 0})}" visible="{messages.missing > 0}" color="{palette.danger}" font-size="12"/>
      <Label text="{msg('messages-long', {count = messages.long or 0})}" visible="{messages.long > 0}" color="{palette.warning}" font-size="12" padding="6 0"/>
    </Panel>
    <Panel dock="top" layout="row" background="{palette.raised}" color="{palette.text_muted}" font-size="12">
      <Label text="@message" width="170" height="26" padding="10 0"/>
      <Repeat items="{messages.languages}" width="0" grow="1" layout="row"><Label text="{item}" style="cell"/></Repeat>
    </Panel>
    <Panel dock="fill">
      <List id="messages" dock="fill" row-height="27" items="{messages.rows}">
        <Panel layout="row" align="start" tag="{ {name = item.name} }" hit="self">
          <When if="{item.name == chosen_message}" background="{palette.accent_soft}"/>
          <Panel side="bottom" size="100% 1" background="{palette.border}"/>
          <Label text="{item.name}" width="170" height="26" padding="10 0" style="muted"/>
          <Repeat items="{item.cells}" width="0" grow="1" layout="row">
            <Label text="{item.text or msg('missing')}" tag="{item}" style="cell" hit="self" cursor="text" tooltip="{if(item.long, msg('overflows'))}">
              <When state="hover" background="{palette.raised}"/>
              <When if="{item.text == nil}" color="{palette.danger}" background="#e5534f18"/>
              <When if="{item.long}" color="{palette.warning}" background="#eeb04018"/>
            </Label>
          </Repeat>
        </Panel>
      </List>
      <ContextMenu><MenuItem id="message_rename" tag="rename"/><MenuItem id="message_uses" tag="find-uses"/></ContextMenu>
    </Panel>
  </Panel>
</Layout>
