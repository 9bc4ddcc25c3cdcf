<Layout version="1">
  <Import src="common.xml"/>
  <Import src="docking.xml"/>
  <Component name="Start" glyph="plus" caption="" detail="">
    <Button size="250 72" radius="8" background="{palette.surface}" border="1 {palette.border}">
      <Icon name="{glyph}" side="left" pos="18 0" size="24 24" color="{palette.link}"/>
      <Label text="{caption}" left="58" top="16" font-size="15"/>
      <Label text="{detail}" left="58" right="-8" top="39" font-size="12" style="muted"/>
      <When state="hover" background="{palette.raised}" border="1 {palette.accent}"/>
    </Button>
  </Component>

  <Panel id="shell" background="{palette.surface}">
    <Panel dock="top" height="40" layout="row" align="center" gap="2" padding="12 0 8 0" background="{palette.window}">
      <Icon name="anchor" size="18 18" color="{palette.link}"/>
      <MenuBar>
        <Menu id="menu_file" text="@menu-file"/>
        <Menu id="menu_edit" text="@menu-edit"/>
        <Menu id="menu_view" text="@menu-view"/>
        <Menu id="menu_arrange" text="@menu-arrange"/>
        <Menu id="menu_project" text="@menu-project"/>
        <Menu id="menu_window" text="@menu-window"><Menu id="menu_panels" text="@menu-panels"/></Menu>
      </MenuBar>
      <Panel layout="row" align="center" gap="2" grow="1" visible="{project ~= nil}">
        <Rule/>
        <Tool id="tool_save" tag="save" glyph="save"/>
        <Tool id="tool_undo" tag="undo" glyph="undo-2"/>
        <Tool id="tool_redo" tag="redo" glyph="redo-2"/>
        <Rule/>
        <Tool id="tool_select" tag="tool-select" glyph="mouse-pointer-2"/>
        <Tool id="tool_turn" tag="tool-turn" glyph="rotate-cw"/>
        <Tool id="tool_hand" tag="tool-hand" glyph="hand"/>
        <Tool id="tool_pen" tag="tool-pen" glyph="pen-tool"/>
        <Rule/>
        <Tool tag="align-left" glyph="align-start-vertical"/>
        <Tool tag="align-center" glyph="align-center-vertical"/>
        <Tool tag="align-right" glyph="align-end-vertical"/>
        <Tool tag="align-top" glyph="align-start-horizontal"/>
        <Tool tag="align-middle" glyph="align-center-horizontal"/>
        <Tool tag="align-bottom" glyph="align-end-horizontal"/>
        <Tool tag="distribute-x" glyph="align-horizontal-space-between"/>
        <Tool tag="distribute-y" glyph="align-vertical-space-between"/>
        <Label style="cut" text="{project}" text-align="end" padding="10 0" color="{palette.text_muted}"/>
        <Tool id="tool_source" tag="show-source" glyph="code-xml"/>
        <Tool id="tool_styles" tag="show-styles" glyph="palette"/>
        <Tool id="tool_devices" tag="show-devices" glyph="monitor-smartphone"/>
        <Tool id="tool_project" tag="show-project" glyph="package"/>
        <Tool tag="commands" glyph="command"/>
        <Rule/>
        <Button id="tool_play" tag="play" style="primary small" layout="row" align="center" gap="6" padding="10 0 12 0">
          <Icon name="{if(canvas.playing, 'square', 'play')}" size="14 14"/>
          <Label text="{if(canvas.playing, msg('stop'), msg('cmd-play'))}"/>
          <When state="on" background="{palette.danger}"/>
        </Button>
      </Panel>
    </Panel>
    <Panel dock="top" height="1" background="{palette.border}"/>

    <Panel dock="bottom" height="24" layout="row" align="center" gap="20" padding="4 0 12 0" font-size="12"
           color="{palette.text_muted}" background="{palette.window}" visible="{project ~= nil}">
      <Button id="status_problems" tag="show-problems" style="tool" size="auto 20" padding="8 0" layout="row" align="center" gap="4">
        <Icon name="circle-x" size="13 13" color="{if(problems.errors > 0, palette.danger)}"/>
        <Label text="{problems.errors}" padding="0 0 4 0"/>
        <Icon name="triangle-alert" size="13 13" color="{if(problems.warnings > 0, palette.warning)}"/>
        <Label text="{problems.warnings}"/>
      </Button>
      <Label id="status_selection" style="cut"/>
      <Label id="status_place"/>
      <Label id="status_format"/>
    </Panel>

    <Panel id="workbench" dock="fill" visible="{project ~= nil}">
      <Panel dock="bottom" height="1" background="{palette.border}"/>
      <Panel id="docks" dock="fill"/>
      <!-- The canvas and the panels wait here until they are docked, and closed panels stay here. -->
      <Panel id="shelf" visible="false">
        <Panel id="canvas_area" dock="fill" clip="true">
          <Tabs id="tabs" style="documents" dock="top" height="33"/>
          <Panel id="canvas_bar" style="bar" height="34" gap="2" padding="6 0">
            <Dropdown id="language" width="76" visible="false"/>
            <Dropdown id="device" width="{if(canvas.narrow, 112, 148)}" placeholder="@device-custom"/>
            <Tool tag="rotate-device" glyph="rotate-ccw-square"/>
            <Label id="device_size" style="cut" font-size="12" padding="4 0" color="{palette.text_muted}" opacity="{if(canvas.narrow, 0)}"/>
            <Slider width="72" height="26" max="1" value="{mockup.opacity}" visible="{mockup.image ~= nil}"><Part name="thumb" size="12 12"/></Slider>
            <Tool id="tool_mockup" tag="show-mockup" glyph="images" visible="{mockup.exists == true}"/>
            <Tool tag="snap" glyph="magnet"/>
            <Tool tag="show-grid" glyph="grid-3x3"/>
            <Tool tag="show-anchors" glyph="anchor"/>
            <Rule/>
            <Tool tag="zoom-out" glyph="minus" visible="{not canvas.narrow}"/>
            <Button id="zoom" tag="zoom-actual" style="tool" width="44" font-size="12"/>
            <Tool tag="zoom-in" glyph="plus" visible="{not canvas.narrow}"/>
            <Tool tag="zoom-fit" glyph="maximize"/>
          </Panel>
          <Panel dock="top" height="1" background="{palette.border}"/>
          <Label id="obstacle" dock="top" padding="12 6" text="{canvas.obstacle}" visible="{canvas.obstacle ~= nil}"
                 background="#eeb04020" color="{palette.warning}"/>
          <Panel dock="top" height="20" padding="20 0 0 0" visible="{canvas.rulers}">
            <Panel dock="fill" clip="true"><Sketch id="ruler_x" font-size="9" cursor="resize-ns"/></Panel>
          </Panel>
          <Panel dock="left" width="20" clip="true" visible="{canvas.rulers}"><Sketch id="ruler_y" font-size="9" cursor="resize-ew"/></Panel>
          <Panel dock="fill" clip="true">
            <Sketch id="canvas" background="{palette.desk}" font-size="11">
              <Panel id="picture" hit="none"/>
              <Image id="mockup" src="{mockup.image}" opacity="{mockup.opacity}" visible="{mockup.image ~= nil}" hit="none"/>
              <Sketch id="overlay" hit="none"/>
              <ContextMenu id="canvas_menu">
                <MenuItem tag="cut"/><MenuItem tag="copy"/><MenuItem tag="paste"/><MenuItem tag="duplicate"/><MenuItem tag="delete"/>
                <MenuItem tag="copy-style"/><MenuItem tag="paste-style"/>
                <Separator/>
                <Menu text="@menu-arrange">
                  <MenuItem tag="bring-to-front"/><MenuItem tag="send-to-back"/><MenuItem tag="group"/><MenuItem tag="ungroup"/>
                </Menu>
                <MenuItem tag="make-component"/><MenuItem tag="edit-component"/><MenuItem tag="swap-component"/><MenuItem tag="detach-instance"/>
                <MenuItem tag="new-style"/><MenuItem tag="extract-text"/>
                <Menu text="@menu-attachments">
                  <MenuItem tag="edit-tooltip"/><MenuItem tag="edit-drag-ghost"/><MenuItem tag="edit-context-menu"/>
                </Menu>
                <Separator/>
                <MenuItem tag="select-parent"/><MenuItem tag="edit-text"/><MenuItem tag="rename"/><MenuItem tag="find-uses"/>
                <MenuItem tag="hide"/><MenuItem tag="lock"/>
              </ContextMenu>
            </Sketch>
            <Panel id="mode" side="top" pos="0 8" layout="row" align="center" gap="10" padding="12 3 3 3" radius="16" hit="self"
                   background="{if(canvas.recording, palette.danger, palette.accent)}" color="white" shadow="0 3 10 #0008"
                   visible="{canvas.mode ~= nil and not canvas.playing}">
              <Label text="{canvas.mode}" font-size="12"/>
              <Button id="mode_done" tag="leave-mode" text="@cmd-leave-mode" visible="{canvas.can_leave}" font-size="12" height="22" radius="11" padding="10 0" background="#0000003c"/>
            </Panel>
            <Playfield id="playfield" visible="false" focusable="true"/>
          </Panel>
        </Panel>
      </Panel>
    </Panel>

    <Panel id="floats" visible="{project ~= nil}"/>
    <ContextMenu id="tab_menu" automatic="false">
      <MenuItem id="tab_float" tag="float-panel"/><MenuItem tag="close-panel"/><Separator/><MenuItem tag="reset-panels"/>
    </ContextMenu>

    <Panel id="start" dock="fill" background="{palette.window}" visible="{project == nil}">
      <Panel side="center" pos="0 -20" width="516" layout="column" gap="12">
        <Panel layout="row" align="center" gap="16" padding="0 0 0 20">
          <Panel size="56 56" radius="14" background="linear-gradient(135deg, #5b93ff, #2b55c8)">
            <Icon name="anchor" side="center" size="32 32" color="white"/>
          </Panel>
          <Panel layout="column">
            <Label text="Maodian" font-size="28" bold="true"/>
            <Label text="@tagline" style="muted" font-size="14"/>
          </Panel>
        </Panel>
        <Panel layout="row" gap="16">
          <Start id="start_new" tag="new-project" glyph="folder-plus" caption="@cmd-new-project" detail="@start-new"/>
          <Start id="start_open" tag="open-project" glyph="folder-open" caption="@cmd-open-project" detail="@start-open"/>
        </Panel>
        <Start id="start_import" tag="import-project" glyph="import" caption="@cmd-import-project" detail="@start-import" size="516 72"/>
        <Label text="@recent" style="muted" padding="0 16 0 0" visible="{#start.recent > 0}"/>
        <List id="recent" height="{#start.recent * 34}" row-height="34" items="{start.recent}">
          <Panel style="line" tag="{index}" radius="6" cursor="hand">
            <Icon name="folder" size="16 16" color="{palette.text_muted}"/>
            <Label text="{item.name}"/>
            <Label text="{item.folder}" style="cut" text-align="end" font-size="12" color="{palette.text_disabled}"/>
          </Panel>
        </List>
      </Panel>
    </Panel>
  </Panel>
  <DropTargets/>
</Layout>
