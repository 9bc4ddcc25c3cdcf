<?xml version="1.0" encoding="UTF-8"?>
<!-- 100,000 rows, of which only those in view exist. Each is worked out from its number. -->
<Layout version="1">
  <Import src="../parts/common.xml"/>

  <Component name="Rival" rank="1">
    <Label text="{if(rank == hero.rank, units[1].name, msg('any-name', {family = rank * 7 % 12, given = (rank * 5 + rank // 156) % 13}))}"
           wrap="false" overflow="ellipsis"/>
  </Component>

  <Component name="Champion" rank="1">
    <Panel width="0" grow="1" layout="column" align="center" justify="end" gap="4">
      <Icon name="crown" size="26 26" color="{medals[1]}" visible="{rank == 1}"/>
      <Portrait face="{schools[rank % 4 + 1]}" size="{if(rank == 1, '84 84', '68 68')}"/>
      <Rival rank="{rank}" width="100%" text-align="center" font-size="13" bold="true" color="{palette.cream}"/>
      <Label text="{rank}" size="100% {220 - rank * 42}" radius="6 6 0 0" text-align="center" vertical-align="top" padding="0 6"
             font-size="30" bold="true" color="#1c2238" background="linear-gradient(180deg, {medals[rank]}, {medals[rank]}10)"/>
    </Panel>
  </Component>

  <Component name="Standing" rank="1">
    <Panel height="42" layout="row" align="center" gap="10" padding="8 0 18 0" font-size="15">
      <Label id="rank" text="{thousands(rank)}" width="64" text-align="center" bold="true" color="{medals[rank] or palette.text_muted}"/>
      <Image src="/art/faces/{if(rank == hero.rank, 'hero', schools[rank % 4 + 1])}.webp" size="30 30" radius="50%"/>
      <Rival rank="{rank}" width="0" grow="1"/>
      <Label text="{msg('guild-name', {guild = rank * 3 // 2 % 5})}" width="130" font-size="14" color="{palette.text_muted}"
             wrap="false" overflow="ellipsis"/>
      <Label text="{thousands(floor(686420 / rank ^ 0.5) + (100000 - rank) * 3)}" width="80" text-align="end" style="heading"/>
    </Panel>
  </Component>

  <Window id="ranking" title="@ranking-title" visible="{open.ranking}" modal="true" size="900 580" layout="row" gap="20">
    <Panel width="290" radius="8" background="linear-gradient(180deg, #2c2f66, #101a30)" border="1 {palette.border}">
      <Image src="/art/glow.webp" side="center" pos="0 -20" size="280 280" blend="add" tint="#8a6a40"/>
      <Panel dock="top" layout="column" align="center" gap="4" padding="16 26 16 0">
        <Label text="@ranking-season" width="100%" text-align="center" font-size="22" bold="true" color="{palette.gold}"/>
        <Rule width="200"/>
        <Label text="{msg('ranking-count', {count = thousands(100000)})}" font-size="13" color="#b4bfd4"/>
      </Panel>
      <Panel dock="fill" layout="row" gap="4" padding="12 0 12 1">
        <Champion rank="2"/><Champion rank="1"/><Champion rank="3"/>
      </Panel>
    </Panel>

    <Panel width="0" grow="1" layout="column" gap="8">
      <Panel layout="row" gap="10" padding="12 0 22 0" style="note">
        <Label text="@ranking-rank" width="64" text-align="center"/>
        <Label text="@ranking-name" grow="1"/>
        <Label text="@ranking-guild" width="130"/>
        <Label text="@ranking-renown" width="80" text-align="end"/>
      </Panel>
      <List id="ranks" count="100000" row-height="42" select="single" height="0" grow="1" padding="4" style="well" autofocus="true">
        <Standing rank="{index}"/>
      </List>
      <Panel layout="row" gap="8" align="center" padding="0 4 0 0">
        <Label text="@ranking-go" style="note"/>
        <Spinner id="wanted" value="1" min="1" max="100000" width="140" on-change="show(event.value)"/>
        <Panel grow="1"/>
        <Button id="find_me" text="{msg('ranking-mine', {rank = thousands(hero.rank)})}" style="primary" height="36" font-size="14"
                on-click="show(ui.data.hero.rank)"/>
      </Panel>
    </Panel>
  </Window>

  <Script><![CDATA[
    function show(rank)
      local ranks = ui.find "ranks"
      ranks.selected = rank
      ranks:scroll_to_index(rank, "center")
    end
  ]]></Script>
</Layout>
