<Layout version="1">
  <Import src="common.xml"/>
  <Style name="action-tool" style="tool" size="22 22" radius="4"/>
  <Style name="action-add" style="tool" size="auto 28" layout="row" align="center" gap="6" padding="6 0" color="{palette.link}"/>

  <Panel>
    <Panel dock="top" height="42" layout="row" align="center" gap="8" padding="12 0 8 0" visible="{actions.subject ~= nil}">
      <Icon name="{actions.icon}" size="16 16" color="{palette.link}"/>
      <Label text="{actions.subject}" style="heading cut"/>
      <Button id="actions_event" tag="action-event" style="action-add" visible="{actions.has_more_events == true}">
        <Icon name="plus" size="14 14"/><Label text="@actions-event" wrap="false"/>
      </Button>
    </Panel>
    <ScrollView dock="fill" layout="column" padding="0 0 0 12" scroll-axes="vertical">
      <Repeat id="actions" items="{actions.events}" layout="column">
        <Panel tag="{index}" layout="column" gap="6" padding="8 0 8 8">
          <Panel side="top" size="100%+16 1" background="{palette.border}"/>
          <Panel height="30" layout="row" align="end" gap="6" padding="4 0 0 3" hit="self" tooltip="{item.help}" tooltip-side="left">
            <Icon name="zap" size="14 17" color="{palette.warning}"/>
            <Label text="{item.title}" style="heading cut" font-size="12"/>
          </Panel>
          <Repeat items="{item.actions}" layout="column" gap="6" visible="{#item.actions > 0}">
            <Panel tag="{index}" layout="column" gap="4" padding="8 4 4 6" radius="6" background="{palette.raised}">
              <Panel height="24" layout="row" align="center">
                <Icon name="{item.icon}" size="14 14" color="{if(item.code, palette.text_muted, palette.link)}"/>
                <Label text="{item.title}" style="cut" padding="6 0"/>
                <Tool id="action_up" style="action-tool" glyph="chevron-up" tooltip="@action-up" visible="{item.has_others}" enabled="{index > 1}"/>
                <Tool id="action_down" style="action-tool" glyph="chevron-down" tooltip="@action-down" visible="{item.has_others}"
                      enabled="{not item.is_last}"/>
                <Tool id="action_remove" style="action-tool" glyph="x" tooltip="@action-delete"/>
              </Panel>
              <Panel id="action_code" padding="7 5" radius="5" layout="column" background="{palette.sunken}" hit="self" cursor="hand"
                     tooltip="@action-code-hint" tooltip-side="left" visible="{item.code ~= nil}">
                <Label text="{item.code}" font-size="12" color="{palette.text_muted}"/>
              </Panel>
              <Repeat items="{item.arguments}" layout="column" gap="4" padding="0 0 2 0" visible="{#item.arguments > 0}">
                <Panel tag="{index}" layout="row" align="center" gap="4">
                  <Label text="{item.caption}" style="muted" width="68" font-size="12"/>
                  <Panel id="argument" width="0" grow="1" height="26" layout="row" align="center" padding="7 0 2 0" radius="5" hit="self"
                         background="{palette.sunken}" cursor="{if(item.is_typed, 'text', 'hand')}">
                    <Label text="{item.text}" style="cut" color="{if(item.is_missing, palette.danger, if(item.is_empty, palette.text_disabled))}"/>
                    <Tool id="argument_pick" style="action-tool" glyph="chevron-down"/>
                    <When state="hover" border="1 {palette.border_strong}"/>
                  </Panel>
                </Panel>
              </Repeat>
            </Panel>
          </Repeat>
          <Button id="action_add" style="action-add" padding="4 0"><Icon name="plus" size="14 14"/><Label text="@actions-add"/></Button>
        </Panel>
      </Repeat>
    </ScrollView>
    <Label style="hint" text="@actions-empty" visible="{actions.subject == nil}"/>
  </Panel>
</Layout>
