<Layout version="1">
  <Import src="common.xml"/>
  <Panel>
    <Panel style="bar" gap="0" clip="true">
      <Dropdown id="timelines" width="104" visible="{timeline.exists == true}"/>
      <Tool id="timeline_new" tag="timeline-new" glyph="plus"/>
      <Rule/>
      <Tool id="timeline_play" tag="timeline-play" glyph="play"/>
      <Tool id="timeline_record" tag="timeline-record" glyph="circle-dot">
        <When state="on" color="white" background="{palette.danger}"/>
      </Tool>
      <Rule/>
      <Tool id="timeline_track" tag="timeline-track" glyph="diamond-plus"/>
      <Tool id="timeline_cue" tag="timeline-cue" glyph="flag"/>
      <Tool id="timeline_sound" tag="timeline-sound" glyph="volume-2"/>
      <Rule/>
      <Tool id="timeline_loop" tag="timeline-loop" glyph="repeat"/>
      <Tool id="timeline_ping_pong" tag="timeline-ping-pong" glyph="arrow-left-right"/>
      <Tool id="timeline_autoplay" tag="timeline-autoplay" glyph="zap"/>
      <Panel width="0" grow="1"/>
      <Tool id="timeline_snap" tag="timeline-snap" glyph="magnet"/>
      <Tool id="timeline_zoom_out" tag="timeline-zoom-out" glyph="minus"/>
      <Tool id="timeline_zoom_in" tag="timeline-zoom-in" glyph="plus"/>
      <Tool id="timeline_zoom_fit" tag="timeline-zoom-fit" glyph="maximize"/>
    </Panel>
    <Panel dock="right" width="150" visible="{timeline.exists == true}" clip="true">
      <Label style="hint" width="100%-24" font-size="12" text="@curve-empty" visible="{not timeline.has_curve}"/>
      <Panel side="left" size="1 100%" background="{palette.border}"/>
      <Sketch id="curve" top="28" size="150 110" visible="{timeline.has_curve == true}"/>
      <Dropdown id="easing" pos="8 0" width="134" placeholder="cubic-bezier" visible="{timeline.has_curve == true}"/>
    </Panel>
    <Panel dock="fill" clip="true">
      <Sketch id="lanes" font-size="12" visible="{timeline.exists == true}"/>
      <ContextMenu id="keys_menu" automatic="false">
        <MenuItem tag="cut"/><MenuItem tag="copy"/><MenuItem id="keys_paste" tag="paste"/><MenuItem tag="duplicate"/><MenuItem tag="delete"/>
        <Separator/>
        <MenuItem tag="keys-select-all"/><MenuItem tag="timeline-cue"/><MenuItem tag="timeline-sound"/>
      </ContextMenu>
      <Label style="hint" text="@timeline-empty" visible="{not timeline.exists}"/>
    </Panel>
  </Panel>
</Layout>
