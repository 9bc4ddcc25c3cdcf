<?xml version="1.0" encoding="UTF-8"?>
<!-- Every built-in widget, in the game's skin or a default theme. -->
<Layout version="1">
  <Import src="../parts/common.xml"/>

  <Component name="Exhibit" title="">
    <Panel layout="column" gap="10" padding="14 10 14 14" radius="8" border="1 {palette.border}">
      <Label text="{title}" style="heading" font-size="13"/>
      <Children/>
    </Panel>
  </Component>

  <Component name="Easing" curve="linear">
    <Panel layout="row" align="center" gap="10">
      <Label text="{curve}" width="90" style="note"/>
      <Panel grow="1" height="4" radius="2" background="{palette.border}">
        <Panel id="ball" side="left" pivot="center" size="14 14" radius="50%" background="{palette.accent}"
               pos="{if(gallery.is_far, '88% 0', '12% 0')}" transition="pos 0.9s {curve}"/>
      </Panel>
    </Panel>
  </Component>

  <Style name="shelf" layout="grid" columns="3" gap="12" padding="0 12 0 0"/>
  <Style name="line" layout="row" gap="10" align="center"/>

  <Window id="gallery" title="@gallery-title" visible="{open.gallery}" modal="true" resizable="true" size="960 560" min-size="900 550"
          font-size="15">
    <Panel dock="top" style="line">
      <MenuBar grow="1" padding="0">
        <Menu id="game_menu" text="@menu-game">
          <MenuItem id="to_bag" text="@bag" icon="backpack" on-click="ui.post('toggle', 'bag')"/>
          <MenuItem text="@ranking" icon="trophy" on-click="ui.post('toggle', 'ranking')"/>
          <Menu text="@settings-language" icon="languages">
            <MenuItem text="English" on-click="ui.language = 'en'"/>
            <MenuItem text="简体中文" on-click="ui.language = 'zh-CN'"/>
          </Menu>
          <Separator/>
          <MenuItem text="@close" shortcut="ctrl+w" on-click="ui.find('gallery'):close()"/>
        </Menu>
        <Menu text="@menu-view">
          <MenuItem text="@gallery-mirror" checkable="true" checked="{gallery.is_mirrored}"/>
          <MenuItem text="@gallery-enabled" checkable="true" checked="{gallery.is_enabled}"/>
        </Menu>
      </MenuBar>
      <Label text="@gallery-theme" style="note"/>
      <Button id="own_theme" text="@game-title" group="theme" checked="true" on-click="ui.theme = 'theme.xml'"/>
      <Button id="dark" text="@theme-dark" group="theme" on-click="ui.theme = 'dark'"/>
      <Button id="light" text="@theme-light" group="theme" on-click="ui.theme = 'light'"/>
    </Panel>

    <Tabs id="shelves" dock="fill" enabled="{gallery.is_enabled}" direction="{if(gallery.is_mirrored, 'rtl', 'ltr')}">
      <Tab value="controls" text="@gallery-controls" icon="sliders-horizontal" style="shelf">
        <Exhibit title="Button">
          <Panel style="line">
            <Button text="@sample-accept" style="primary" height="34"/>
            <Button text="@cancel"/>
          </Panel>
          <Panel style="line" wrap="true" gap="4">
            <Button text="@item-discard" style="danger"/>
            <Button text="@sample-later" style="ghost"/>
            <Button text="@sample-locked" enabled="false"/>
          </Panel>
          <Button text="@sample-hover" tooltip="@sample-tooltip">
            <ContextMenu>
              <MenuItem text="@item-use" icon="hand"/>
              <MenuItem text="@item-link" icon="link"/>
            </ContextMenu>
          </Button>
        </Exhibit>
        <Exhibit title="CheckBox · Radio">
          <Panel layout="grid" columns="2" gap="8 12">
            <CheckBox id="sample_check" text="@volume-music" checked="true"/>
            <Radio text="@challenge-gentle"/>
            <CheckBox text="@volume-voices" mixed="true"/>
            <Radio text="@challenge-fair" checked="true"/>
            <CheckBox text="@volume-effects" style="switch" checked="true"/>
            <Radio text="@challenge-fierce"/>
          </Panel>
        </Exhibit>
        <Exhibit title="Slider · Progress">
          <Slider id="sample_slider" value="{gallery.amount}" step="1" width="auto"/>
          <Progress value="{gallery.amount}" text="{gallery.amount}%" width="auto"/>
          <Panel style="line">
            <Progress indeterminate="true" grow="1"/>
            <Progress size="36 36" value="{gallery.amount}" fill-from="clockwise" radius="50%"><Part name="fill" radius="50%"/></Progress>
          </Panel>
        </Exhibit>
        <Exhibit title="Dropdown · Spinner · Edit">
          <Dropdown value="lake" width="auto">
            <Option value="lake" text="@realm-lake" icon="moon"/>
            <Option value="peak" text="@realm-peak" icon="mountain"/>
          </Dropdown>
          <Spinner value="{gallery.amount}" min="0" max="100" width="auto"/>
          <Edit placeholder="@login-name-hint" menu="@edit-menu"/>
          <Edit password="true" text="open sesame" menu="@edit-menu"/>
        </Exhibit>
        <Exhibit title="ColorPicker"><ColorPicker value="{gallery.color}" width="auto"><Part name="square" height="84"/></ColorPicker></Exhibit>
        <Exhibit title="Joystick">
          <Panel grow="1">
            <Joystick x="{gallery.x}" y="{gallery.y}" side="top"/>
            <Label text="{format('%.2f, %.2f', gallery.x, gallery.y)}" side="bottom" style="note"/>
          </Panel>
        </Exhibit>
      </Tab>

      <Tab value="text" text="@gallery-text" icon="type" style="shelf">
        <Exhibit title="Label">
          <Label text="@sample-level" font-size="30" bold="true" color="#ffd94a" outline="2 #5a2a08"/>
          <Label text="@sample-story"/>
          <Label text="@sample-story" wrap="false" overflow="ellipsis" italic="true" color="{palette.text_muted}"/>
        </Exhibit>
        <Exhibit title="RichText">
          <RichText markup="@sample-markup" image-height="22" paragraph-gap="6" selectable="true" menu="@edit-menu"/>
        </Exhibit>
        <Exhibit title="RichEdit">
          <Panel style="line">
            <Button size="32 32" on-click="ui.find('letter'):toggle('b')"><Icon name="bold" side="center" size="16 16"/></Button>
            <Button size="32 32" on-click="ui.find('letter'):toggle('i')"><Icon name="italic" side="center" size="16 16"/></Button>
            <Button size="32 32" on-click="ui.find('letter'):insert_markup('[img=art/items/peach.webp]')">
              <Image src="/art/items/peach.webp" side="center" size="22 22"/>
            </Button>
          </Panel>
          <RichEdit id="letter" markup="@sample-letter" multiline="true" height="0" grow="1" image-height="22" menu="@edit-menu"/>
        </Exhibit>
        <Exhibit title="Edit"><Edit text="@sample-story" multiline="true" height="118" menu="@edit-menu"/></Exhibit>
        <Exhibit title="reveal-speed">
          <RichText id="tale" markup="@sample-letter" reveal-speed="24" height="0" grow="1"/>
          <Button text="@sample-play" on-click="ui.find('tale').markup = ui.translate('sample-story')"/>
        </Exhibit>
        <Exhibit title="ScrollView · ScrollBar">
          <ScrollView id="vista" height="96" scroll-drag="always" scroll-x="720" scroll-y="290"><Image src="/art/lake.webp"/></ScrollView>
          <ScrollBar for="vista" height="12"/>
        </Exhibit>
      </Tab>

      <Tab value="lists" text="@gallery-lists" icon="list-tree" padding="0 12 0 0">
        <Exhibit title="Tree" dock="left" width="250" min-size="160 0" border="none">
          <Tree items="{gallery.tree}" open-depth="2" height="0" grow="1">
            <Label text="{if(item.kind, msg('item-name', item), msg('item-sort', item))}" wrap="false"/>
          </Tree>
        </Exhibit>
        <Splitter dock="left"/>
        <Exhibit title="List · Splitter" dock="fill" min-size="160 0" border="none">
          <List items="{gallery.kinds}" select="multiple" layout="grid" column-width="190" row-height="56" height="0" grow="1">
            <Panel style="line" padding="8 0">
              <Image src="/art/items/{item}.webp" size="40 40"/>
              <Label text="{msg('item-name', {kind = item})}" wrap="false"/>
            </Panel>
          </List>
        </Exhibit>
      </Tab>

      <Tab value="motion" text="@gallery-motion" icon="sparkles" style="shelf">
        <Exhibit title="Image">
          <Panel layout="grid" columns="4" gap="8">
            <Image src="/art/faces/healer.webp" size="56 56"/>
            <Image src="/art/faces/healer.webp" size="56 56" radius="50%"/>
            <Image src="/art/faces/healer.webp" size="56 56" radius="10" grey="true"/>
            <Image src="/art/faces/healer.webp" size="56 56" tint="{gallery.color}" flip="horizontal"/>
            <Image src="/art/skills/flame.webp" size="56 56" fill="0.7" fill-from="clockwise"/>
            <Image src="/art/skills/frost.webp" size="56 56" fill="0.6" fill-from="bottom"/>
            <Image src="/art/items/coin.webp" size="56 56" rotate="20" pivot="center"/>
            <Image src="/art/glow.webp" size="56 56" blend="add" tint="#ff9a3c"/>
          </Panel>
        </Exhibit>
        <Exhibit title="Clip">
          <Panel layout="row" align="end" justify="center" grow="1" padding="0 0 0 6">
            <Clip src="/art/figures/hero-walk.webp" cells="2 2" fps="10"/>
            <Clip src="/art/figures/fox.webp" cells="2 2" fps="6"/>
          </Panel>
        </Exhibit>
        <Exhibit title="Icon · Mark">
          <Repeat items="{ {'swords', 'shield', 'heart', 'flame', 'gem', 'crown', 'map', 'skull', 'wand-sparkles', 'castle', 'anchor', 'key-round'} }"
                  layout="grid" columns="6" gap="14">
            <Icon name="{item}" size="28 28" color="{palette.accent}"/>
          </Repeat>
          <Panel style="line" gap="22" padding="4 6">
            <Mark shape="check"/><Mark shape="cross"/><Mark shape="plus"/><Mark shape="minus"/><Mark shape="down"/><Mark shape="right"/>
          </Panel>
        </Exhibit>
        <Exhibit title="transition">
          <Easing curve="linear"/>
          <Easing curve="in-out-cubic"/>
          <Easing curve="out-back"/>
          <Easing curve="out-bounce"/>
          <Button id="glide" text="@sample-play" on-click="ui.data.gallery.is_far = not ui.data.gallery.is_far"/>
        </Exhibit>
        <Exhibit title="Timeline">
          <Panel grow="1">
            <Image src="/art/items/peach.webp" side="bottom" size="56 56">
              <Timeline autoplay="true" loop="true" ping-pong="true">
                <Track property="translate" from="0 0" to="0 -80" delay="0.1s" duration="0.45s" easing="out-quad"/>
                <Track property="scale" from="1.25 0.7" to="1" duration="0.14s"/>
              </Timeline>
            </Image>
          </Panel>
        </Exhibit>
        <Exhibit title="Cooldown">
          <Panel grow="1">
            <Image src="/art/skills/thunder.webp" side="center" size="84 84" radius="12"><Cooldown id="charge" radius="12" font-size="28"/></Image>
          </Panel>
          <Button text="@sample-play" on-click="ui.find('charge'):start(5)"/>
        </Exhibit>
      </Tab>
    </Tabs>
  </Window>

  <Script><![CDATA[
    local kinds, tree, branches = {}, {}, {}
    for kind in pairs(ui.data.items) do table.insert(kinds, kind) end
    table.sort(kinds)
    for _, kind in ipairs(kinds) do
      local sort = ui.data.items[kind].sort
      if not branches[sort] then
        branches[sort] = { sort = sort, children = {} }
        table.insert(tree, branches[sort])
      end
      table.insert(branches[sort].children, { kind = kind })
    end

    ui.data.gallery = {
      amount = 65, color = "#58b8ff", x = 0, y = 0, is_enabled = true, is_mirrored = false, kinds = kinds, tree = tree,
    }
  ]]></Script>
</Layout>
