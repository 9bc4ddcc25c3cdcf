<Layout version="1">
  <Import src="common.xml"/>
  <Panel>
    <Panel dock="right" width="150" visible="{timeline.exists == true}" clip="true">
      <Label style="hint" width="100%-24" font-size="12" text="@curve-empty" visible="{not timeline.has_curve}"/>
      <Panel side="left" size="1 100%" background="{palette.border}"/>
      <Sketch id="curve" top="36" size="150 124" visible="{timeline.has_curve == true}"/>
      <Dropdown id="easing" pos="8 6" width="134" placeholder="cubic-bezier" visible="{timeline.has_curve == true}"/>
    </Panel>
    <Panel style="bar" gap="2">
      <Dropdown id="timelines" width="128" visible="{timeline.exists == true}"/>
      <Tool id="timeline_new" tag="timeline-new" glyph="plus"/>
      <Rule/>
      <Tool id="timeline_play" tag="timeline-play" glyph="play"/>
      <Tool id="timeline_record" tag="timeline-record" glyph="circle-dot">
        <When state="on" color="white" background="{palette.danger}"/>
      </Tool>
      <Rule/>
      <Tool id="timeline_track" tag="timeline-track" glyph="diamond-plus"/>
      <Tool id="timeline_cue" tag="timeline-cue" glyph="flag"/>
      <Rule/>
      <Tool id="timeline_loop" tag="timeline-loop" glyph="repeat"/>
      <Tool id="timeline_ping_pong" tag="timeline-ping-pong" glyph="arrow-left-right"/>
      <Tool id="timeline_autoplay" tag="timeline-autoplay" glyph="zap"/>
    </Panel>
    <Panel dock="fill" clip="true">
      <Sketch id="lanes" font-size="12" visible="{timeline.exists == true}"/>
      <Label style="hint" text="@timeline-empty" visible="{not timeline.exists}"/>
    </Panel>
  </Panel>
</Layout>
