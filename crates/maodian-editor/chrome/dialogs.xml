<Layout version="1">
  <Edit id="in_place" layer="popup" visible="false" shadow="0 4 12 #0008"/>

  <Panel id="picker" layer="popup" visible="false" modal="true" scrim="#00000050">
    <Panel id="picker_outside" hit="self"/>
    <Panel style="floating" side="top" pos="0 72" width="540" layout="column" gap="6" padding="8" hit="self">
      <Edit id="picker_search" height="34" font-size="14" padding="10 4"/>
      <List id="picker_list" height="{min(#picker.rows, 11) * 32}" row-height="32" items="{picker.rows}" visible="{#picker.rows > 0}">
        <Panel style="line" tag="{index}" radius="5">
          <Icon name="{item.icon}" size="16 16" color="{palette.text_muted}" visible="{item.icon ~= nil}"/>
          <Image src="{item.image}" size="40 26" mode="contain" visible="{item.image ~= nil}"/>
          <Label text="{item.text}" style="cut"/>
          <Label text="{item.sample}" font="{item.font}" style="cut" font-size="18" visible="{item.sample ~= nil}"/>
          <Label text="{item.detail}" style="muted" font-size="12" max-size="300 auto" min-size="{if(item.sample, '96 auto')}" text-align="end"/>
          <When if="{index == picker.current}" background="{palette.accent_soft}"/>
        </Panel>
      </List>
      <Label text="@nothing-found" style="muted" padding="10 6" visible="{#picker.rows == 0}"/>
    </Panel>
  </Panel>

  <Panel id="question" style="floating" layer="popup" visible="false" modal="true" side="top" pos="0 22%" width="440"
         layout="column" gap="14" padding="20">
    <Label id="question_text" font-size="14"/>
    <Edit id="question_field" height="32"/>
    <Label id="question_fault" color="{palette.danger}"/>
    <Panel id="question_preview" layout="column" gap="10">
      <Panel height="{min(#effects.rows, 9) * 26 + 8}" radius="6" background="{palette.sunken}" visible="{#effects.rows > 0}">
        <List id="question_effects" padding="0 4" row-height="26" items="{effects.rows}" tab-index="-1">
          <Panel style="line" font-size="12" tooltip="{if(item.warning, item.after)}">
            <Icon name="{item.icon}" size="14 14" color="{if(item.warning, palette.warning, palette.text_muted)}"/>
            <Panel width="0" grow="1" layout="row" align="center" clip="true">
              <Label text="{item.before}" wrap="false"/>
              <Label text="{item.name}" wrap="false" padding="2 1" radius="3" background="{palette.accent_soft}" color="{palette.link}"
                     visible="{item.name ~= ''}"/>
              <Label text="{item.after}" style="cut" color="{if(item.warning, palette.warning)}"/>
            </Panel>
            <Label text="{item.place}" style="muted" max-size="220 auto"/>
          </Panel>
        </List>
      </Panel>
      <Label id="question_summary" text="{effects.summary}" color="{palette.text_muted}" visible="{effects.summary ~= ''}"/>
    </Panel>
    <Panel id="question_buttons" layout="row" gap="8" justify="end" padding="0 4 0 0"/>
  </Panel>

  <Panel id="notice_box" layer="guide" visible="false" side="bottom" pos="0 -44" layout="row" align="center" padding="14 0 6 0"
         radius="8" background="{palette.hover}" border="1 {palette.border_strong}" shadow="0 6 20 #000a" hit="children">
    <Label id="notice" max-size="620 auto" padding="0 9 8 9" hit="none"/>
    <Button id="notice_fix" style="primary small" tab-index="-1" visible="false"/>
    <When state="error" background="#472224" border="1 {palette.danger}"/>
  </Panel>
  <Label id="ghost" layer="tooltip" visible="false" hit="none" to="pointer" pos="14 12" padding="8 3" radius="5"
         background="{palette.accent}" color="white" shadow="0 3 10 #0008"/>
</Layout>
