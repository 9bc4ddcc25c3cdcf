<Layout version="1">
  <Import src="common.xml"/>
  <Panel>
    <Panel style="bar"><Search id="outline_search"/></Panel>
    <Panel dock="fill" clip="true">
      <List id="outline" row-height="26" items="{outline}">
        <Panel style="line" tag="{index}" gap="5" padding="{item.indent + 2 or 0} 0 8 0">
          <Mark id="arrow" shape="{item.arrow}" size="16 24" padding="1" color="{palette.text_muted}" hit="self"/>
          <Icon name="{item.icon}" size="14 14" color="{if(item.widget, palette.link, palette.text_muted)}"/>
          <Label text="{item.name}" wrap="false" opacity="{if(item.hidden, 0.45, 1)}"/>
          <Label text="{item.detail}" style="cut" font-size="11" color="{palette.text_disabled}"/>
          <Icon id="padlock" name="{if(item.locked, 'lock', 'lock-open')}" style="marker" opacity="{if(item.locked, 1)}"
                visible="{item.widget and (item.locked or outline_hover == index)}"/>
          <Icon id="eye" name="{if(item.hidden, 'eye-off', 'eye')}" style="marker" opacity="{if(item.hidden, 1)}"
                visible="{item.widget and (item.hidden or item.locked or outline_hover == index)}"/>
          <Panel id="rules" style="badge" visible="{item.rules ~= nil}" tooltip="@outline-rules"
                 color="{if(item.shows_rules, palette.warning, palette.text_muted)}">
            <Icon name="zap" size="11 11" hit="none"/>
            <Label text="{item.rules}" font-size="11" hit="none"/>
          </Panel>
          <When if="{item.selected}" background="{palette.accent_soft}"/>
        </Panel>
      </List>
      <Panel id="outline_mark" visible="false" hit="none" radius="3" border="2 {palette.accent}"/>
      <Label style="hint" text="@outline-empty" visible="{#outline == 0}"/>
      <ContextMenu>
        <MenuItem tag="rename"/><MenuItem tag="find-uses"/><MenuItem tag="duplicate"/><MenuItem tag="delete"/>
        <Separator/>
        <MenuItem tag="cut"/><MenuItem tag="copy"/><MenuItem tag="paste"/><MenuItem tag="paste-inside"/>
        <MenuItem tag="copy-style"/><MenuItem tag="paste-style"/>
        <Separator/>
        <MenuItem tag="make-component"/><MenuItem tag="edit-component"/><MenuItem tag="swap-component"/>
        <MenuItem tag="detach-instance"/><MenuItem tag="move-component"/>
        <Separator/>
        <MenuItem tag="add-part"/><MenuItem tag="open-outside"/>
        <Separator/>
        <MenuItem tag="group"/><MenuItem tag="hide"/><MenuItem tag="lock"/>
      </ContextMenu>
    </Panel>
  </Panel>
  <Style name="badge" height="18" layout="row" align="center" gap="2" padding="4 0 5 0" radius="9" hit="self" cursor="hand">
    <When state="hover" background="{palette.hover}"/>
  </Style>
  <Style name="marker" size="14 14" hit="self" opacity="0.5"><When state="hover" opacity="1"/></Style>
</Layout>
