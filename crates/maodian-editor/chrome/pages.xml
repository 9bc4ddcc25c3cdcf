<Layout version="1">
  <Import src="common.xml"/>
  <Style name="page-chip" style="tool" size="auto 24" padding="8 0" gap="5" radius="4" layout="row" align="center" font-size="12"/>

  <Panel id="pages_bar" dock="top" height="35" visible="{page_bar.is_shown == true}">
    <Panel dock="top" height="1" background="{palette.border}"/>
    <Panel dock="right" layout="row" align="center" gap="2" padding="4 0 6 0">
      <Button id="pages_all" tag="pages-edit-all" style="page-chip" visible="{page_bar.is_editing == true}">
        <Icon name="layers" size="14 14"/>
        <Label text="@pages-all" wrap="false"/>
      </Button>
      <Tool id="pages_more" glyph="plus" tooltip="@pages-more" visible="{page_bar.is_component == true}"/>
    </Panel>
    <ScrollView id="pages_strip" dock="fill" layout="row" align="center" gap="10" padding="6 0" scroll-axes="horizontal" scroll-bars="never"
                scroll-fade="24">
      <Repeat id="page_sets" items="{page_bar.sets}" layout="row" gap="10" visible="{#page_bar.sets > 0}">
        <Panel tag="{index}" layout="row" align="center" gap="2">
          <Button id="set_name" style="page-chip" padding="6 0" text="{item.title}" tooltip="@pages-set-hint"/>
          <Repeat items="{item.pages}" layout="row" gap="2" padding="2" radius="6" background="{palette.sunken}">
            <Button id="page_chip" tag="{index}" style="page-chip" padding="6 0" gap="3" tooltip="{item.hint}">
              <Icon name="house" size="11 11" opacity="0.7" visible="{item.is_start}"/>
              <Label text="{item.number}" opacity="0.6" visible="{item.number ~= nil}"/>
              <Label text="{item.title}" wrap="false" min-size="20 auto" text-align="center"/>
              <Button id="page_eye" size="18 18" padding="0" radius="3" background="none" tab-index="-1" tooltip="@pages-eye-hint"
                      color="{if(item.is_active, 'white', if(item.has_selection, palette.link, palette.text_disabled))}"
                      visible="{item.has_selection ~= nil}">
                <Icon name="{if(item.has_selection, 'eye', 'eye-off')}" side="center" size="13 13"/>
                <When state="hover" background="#ffffff24"/>
              </Button>
              <When if="{item.is_shown}" background="{palette.hover}" color="{palette.text}"/>
              <When if="{item.is_active}" background="{palette.accent}" color="white"/>
              <When if="{item.is_drop}" border="1 {palette.link}"/>
            </Button>
          </Repeat>
          <Tool id="page_add" glyph="plus" size="24 24" tooltip="@cmd-page-add"/>
        </Panel>
      </Repeat>
      <Rule visible="{#page_bar.sets > 0 and #page_bar.parameters > 0}"/>
      <Repeat id="page_parameters" items="{page_bar.parameters}" layout="row" gap="8">
        <Panel tag="{index}" layout="row" align="center">
          <Button id="parameter_name" style="page-chip" padding="6 0" text="{item.name}" tooltip="@pages-set-hint"/>
          <Button id="parameter_value" style="page-chip" min-size="28 auto" background="{palette.field}" color="{palette.text}"
                  tooltip="@pages-default-hint">
            <Label text="{item.value}" wrap="false" overflow="ellipsis" max-size="120 auto"/>
          </Button>
        </Panel>
      </Repeat>
      <Label text="@pages-empty" font-size="12" wrap="false" color="{palette.text_disabled}"
             visible="{#page_bar.sets + #page_bar.parameters == 0}"/>
    </ScrollView>
    <ContextMenu id="menu_page" automatic="false"/>
    <ContextMenu id="menu_parameter" automatic="false"/>
    <ContextMenu id="menu_pages" automatic="false"/>
  </Panel>
</Layout>
