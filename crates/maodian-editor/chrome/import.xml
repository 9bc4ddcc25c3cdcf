<Layout version="1">
  <Import src="common.xml"/>
  <Panel id="importer" style="floating" layer="popup" visible="false" modal="true" side="top" pos="0 16%" width="640"
         layout="column" gap="12" padding="20" page="{importer.stage}">
    <Label id="importer_title" text="{msg('import-title', {stage = importer.stage or '', name = importer.source or ''})}"
           font-size="15" bold="true"/>
    <Progress id="importer_progress" pages="working" width="100%" max="1" value="{importer.done or 0}"/>
    <Label pages="working" text="{importer.name}" style="muted" height="18"/>

    <Panel pages="done" layout="column" gap="12">
      <Label id="importer_counts" text="{if(importer.counts ~= nil, msg('import-counts', importer.counts))}"/>
      <Panel height="{min(#importer.notes, 7) * 46 + 8}" radius="6" background="{palette.sunken}" visible="{#importer.notes > 0}">
        <List id="importer_notes" padding="0 4" row-height="46" items="{importer.notes}">
          <Panel style="line" padding="10 0 16 0" tooltip="{item.what}">
            <Icon name="{if(item.is_dropped, 'circle-slash', 'equal-approximately')}" size="16 16"
                  color="{if(item.is_dropped, palette.warning, palette.text_muted)}"/>
            <Panel width="0" grow="1" layout="column" gap="1">
              <Label text="{item.what}" wrap="false" overflow="ellipsis"/>
              <Label text="{item.place}" style="muted" font-size="11"/>
            </Panel>
            <Label text="{if(item.is_dropped, msg('import-dropped'), msg('import-approximated'))}" style="muted" font-size="11"/>
          </Panel>
        </List>
      </Panel>
      <Label text="{msg('import-report', {name = importer.report or ''})}" color="{palette.text_muted}" font-size="12"
             visible="{#importer.notes > 0}"/>
    </Panel>

    <Label id="importer_fault" pages="failed blocked" text="{importer.fault}" color="{palette.danger}"/>
    <Panel pages="done failed blocked" layout="row" gap="8" justify="end" padding="0 4 0 0">
      <Button id="importer_open" pages="done" text="@import-open" style="primary"/>
      <Button id="importer_overwrite" pages="blocked" text="@import-overwrite" style="danger"/>
      <Button id="importer_close" text="@import-close"/>
    </Panel>
  </Panel>

  <Panel id="file_dialog" style="floating" layer="popup" visible="false" modal="true" side="center" size="720 500"
         max-size="100%-40 100%-40" layout="column" gap="12" padding="20">
    <Label text="{files.title}" font-size="14"/>
    <Panel layout="row" align="center" gap="6">
      <Tool id="file_up" glyph="arrow-up" tooltip="@cmd-assets-up"/>
      <Edit id="file_folder" width="0" grow="1" height="30" background="{palette.sunken}"/>
    </Panel>
    <Panel height="0" grow="1">
      <List id="file_places" dock="left" width="150" padding="0 0 10 0" row-height="28" items="{files.places}" tab-index="-1">
        <Panel style="line" tag="{index}" radius="5">
          <Icon name="{item.icon}" size="15 15" color="{palette.text_muted}"/>
          <Label text="{item.name}" style="cut"/>
        </Panel>
      </List>
      <Panel dock="fill" radius="6" background="{palette.sunken}">
        <List id="file_list" dock="fill" padding="4" row-height="26" items="{files.rows}" tab-index="-1">
          <Panel style="line" tag="{index}" radius="4">
            <Icon name="{item.icon}" size="15 15" color="{if(item.icon == 'folder', palette.warning, palette.text_muted)}"/>
            <Label text="{item.name}" style="cut"/>
            <Label text="{item.size}" style="muted" font-size="12"/>
            <When if="{item.selected}" background="{palette.accent_soft}"/>
          </Panel>
        </List>
        <Label style="hint" text="@nothing-here" visible="{#files.rows == 0}"/>
      </Panel>
    </Panel>
    <Label id="file_fault" text="{files.fault}" color="{palette.danger}" visible="{files.fault ~= nil}"/>
    <Panel layout="row" align="center" gap="8">
      <Edit id="file_name" width="0" grow="1" height="30" background="{palette.sunken}" placeholder="@name-or-path"/>
      <Button id="file_cancel" style="action" text="@answer-cancel"/>
      <Button id="file_accept" style="action primary" text="{files.accept}"/>
    </Panel>
  </Panel>
</Layout>
