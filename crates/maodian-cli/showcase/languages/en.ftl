## Everywhere

game-title = Lantern Vale
game-motto = A thousand lights, one road home
cancel = Cancel
close = Close
done = Done
edit-menu = Cut,Copy,Paste,Select all
any-name = { any-family } { any-given }
any-family = { $family ->
    [0] Li
    [1] Shen
    [2] Gu
    [3] Murong
    [4] Ye
    [5] Yun
    [6] Su
    [7] Lu
    [8] Bai
    [9] Xiao
    [10] Lin
   *[11] Chu
}
any-given = { $given ->
    [0] Qingfeng
    [1] Wuhen
    [2] Ruoxi
    [3] Changge
    [4] Xinghe
    [5] Tingyu
    [6] Zhiqiu
    [7] Xiaoyao
    [8] Mingyue
    [9] Hanshan
    [10] Luoxue
    [11] Jinghong
   *[12] Wanzhou
}

## Login

login-title = Begin your journey
login-name = Name
login-no-name = Every hero needs a name
login-name-hint = What are you called?
login-dice = Roll a name
login-password = Password
login-password-hint = Any will do
login-realm = Realm
login-guide = Show me around
login-enter = Enter the vale
login-credit = Made with Maodian, in XML and Lua
realm-lake = Moonlit Lake
realm-peak = Cloud Peak
realm-grove = Peach Grove (full)

## The world and the HUD

unit-name = { $kind ->
    [healer] Xiaotao
    [ranger] Qingzhu
    [elder] Elder Bai
    [guardian] Stone Guardian
    [fox] Ember Fox
    [moss] Dewling
    [trader] Old Qian
   *[hero] Wanderer
}
bag = Bag
ranking = Ranking
gallery = Gallery
guide = Guide
settings = Settings
quest-title = Restless Spirits
quest-goal = Calm the spirits: { $slain }/{ $goal }
quest-done = Return to Elder Bai
notice-level = You have reached a new level
notice-locked = You haven't learned that yet
notice-spirit = Not enough spirit
notice-no-foe = The vale is quiet
notice-reward = Quest complete: 500 coins
notice-unusable = That is for crafting
notice-full = Your bag is full
skill-name = { $kind ->
    [flame] Crimson Flame
    [frost] Frost Bloom
    [thunder] Heaven's Roar
    [lotus] Lotus Breath
    [ward] Golden Ward
    [moon] Moonfall
   *[strike] Swift Strike
}
skill-cost = { $cost } spirit · { $wait } s · level { $level }
skill-effect = { $kind ->
    [lotus] Restores much of your health.
    [ward] Restores some of your health.
   *[other] Hits your foe for { $might } times your attack.
}

## Chat

channel-name = { $channel ->
    [world] World
    [party] Party
    [system] System
   *[all] All
}
chat-hint = Press Enter to chat
chat-send = Send
chat-welcome = Welcome to Lantern Vale.
chat-sale = Selling { $item }, cheap!
chat-buy = Buying { $item }, any amount.
chat-heal = Go on, I'll keep you standing.
chat-drop = It drops { $item }!
chat-loot = You receive { $item }.

## Items

attack = Attack
defense = Defence
health = Health
spirit = Spirit
power = Power
bag-room = { $used } / 30
bag-tidy = Tidy
item-worn = Equipped
item-use = Use
item-link = Link in chat
item-discard = Discard
discard-question = Throw away { item-name }? You can't get it back.
item-sort = { $sort ->
    [weapon] Weapon
    [head] Headwear
    [body] Robe
    [feet] Boots
    [finger] Ring
    [neck] Pendant
    [supply] Supply
   *[material] Material
}
item-name = { $kind ->
    [iron_sword] Iron Sword
    [frost_sword] Frostwhisper
    [ember_sword] Emberfang
    [linen_robe] Linen Robe
    [cloud_robe] Duskcloud Robe
    [straw_hat] Straw Hat
    [moon_crown] Crown of the Moon
    [worn_boots] Worn Boots
    [wind_boots] Windwalkers
    [ruby_ring] Cinnabar Ring
    [jade_pendant] Jade Pendant
    [elixir] Red Elixir
    [dew] Morning Dew
    [peach] Immortal Peach
    [scroll] Torn Scroll
    [amethyst] Amethyst
    [herb] Spirit Herb
   *[coin] Ancient Coin
}
item-lore = { $kind ->
    [iron_sword] Honest work from the village forge.
    [frost_sword] Snow settles on the blade, and never melts.
    [ember_sword] Still warm from the mountain's heart.
    [cloud_robe] Woven from the last light of day.
    [moon_crown] It waxes and wanes with the real one.
    [peach] Three thousand years in the ripening.
   *[other] Found along the roads of the vale.
}

## Auction house

auction = Auction
auction-title = Auction House
auction-search = Search for an item or a seller
auction-found = { $count ->
    [one] One listing
   *[other] { NUMBER($count) } listings
}
auction-none = Nobody is selling that
auction-shelf = { $shelf ->
    [weapon] Weapons
    [armor] Armour
    [jewel] Jewellery
    [supply] Supplies
    [material] Materials
   *[all] Everything
}
auction-quality = Least quality
auction-least = { $quality ->
    [2] Fine
    [3] Rare
    [4] Epic
    [5] Legendary
   *[1] Common
}
auction-usable = For my level
auction-affordable = Within my means
auction-item = Item
auction-level = Level
auction-seller = Seller
auction-ends = Ends in
auction-hours = { $hours } h
auction-price = Price
auction-purse = Your purse
auction-hint = Choose a listing to see it here
auction-total = { $count ->
    [one] Price
   *[other] For all { $count }
}
auction-buy = Buy
auction-question = Buy { $count } × { $name } for { NUMBER($price) } coins?
notice-poor = You can't afford that
notice-bought = It is in your bag

## Ranking

ranking-title = Hall of Heroes
ranking-season = Season of Lanterns
ranking-count = { $count } wanderers
ranking-rank = Rank
ranking-name = Name
ranking-guild = Guild
ranking-renown = Renown
ranking-go = Go to
ranking-mine = My rank: { $rank }
guild-name = { $guild ->
    [0] Rain Pavilion
    [1] Azure Sword
    [2] Night Ferry
    [3] Plum Manor
   *[4] Wild Geese
}

## Settings

settings-game = Game
settings-sound = Sound
settings-language = Language
language-pseudo = Pseudo-locale
settings-challenge = Challenge
challenge-gentle = Gentle
challenge-fair = Fair
challenge-fierce = Fierce
settings-names = Name plates
settings-names-note = Names and health over heads
settings-damage = Damage numbers
settings-damage-note = Numbers that rise from each hit
settings-stick = Joystick
settings-stick-note = You can also click the ground to walk
settings-addons = Add-ons
meter = Damage meter
meter-note = Runs in a sandbox, and hears only the damage that you deal
meter-empty = Strike a foe to begin
meter-share = Report
meter-reset = Reset
meter-report = You have dealt { $total } damage
settings-leave = Log out
settings-reset = Defaults
volume-master = Master
volume-music = Music
volume-effects = Effects
volume-voices = Voices

## Key bindings

settings-controls = Controls
controls-action = Action
controls-keyboard = Keyboard
controls-gamepad = Gamepad
controls-none = Not set
controls-clear = Clear
controls-reserved = The menus need that one. Try another.
controls-press = { $device ->
    [pad] Press a button on the gamepad
   *[key] Press a key, alone or with modifiers
}
action-name = { $name ->
    [bag] { bag }
    [talents] { talents }
    [atlas] { atlas }
    [auction] { auction }
    [ranking] { ranking }
    [gallery] { gallery }
   *[settings] { settings }
}

## World map

atlas = World map
atlas-here = You are here
atlas-travel = Travel
atlas-choose = Choose
atlas-pan = Look around
atlas-zoom = Zoom
atlas-zoom-in = Zoom in
atlas-zoom-out = Zoom out
atlas-mark = Plant a flag
atlas-hint-mouse = Drag to look around  ·  Scroll to zoom  ·  Right-click to plant a flag
atlas-hint-touch = Drag to look around  ·  Pinch to zoom  ·  Hold to plant a flag
notice-arrived = You have arrived
notice-too-far = That land is too dangerous for you yet
place-level = Level { $level } and up
place-name = { $region ->
    [peak] Cloud Peak
    [ember] Ember Wastes
    [pines] Whispering Pines
    [grove] Peach Grove
    [lake] Moonlit Lake
   *[gate] Blossom Gate
}
place-story = { $region ->
    [peak] Nine thousand steps lead to a monastery above the clouds. The monks count them aloud, and so speak of little else.
    [ember] The mountain has smouldered since a fox stole its heart. Smiths come for the fire, and few stay for the night.
    [pines] The wind in these trees repeats whatever it overhears. Travellers are advised to say only kind things.
    [grove] The peaches ripen once in three thousand years. The queue is already quite long.
    [lake] Each autumn a thousand lanterns are set on the water, to light the way home.
   *[gate] Every road in the vale begins under this gate. Its spirits have been restless of late.
}
sight-name = { $kind ->
    [pagoda] Bell Pagoda
    [market] Night Market
    [forge] Old Forge
    [ferry] Reed Ferry
    [hut] Hermit's Hut
   *[shrine] Sunken Shrine
}

## Skill tree

talents = Talents
talent-points = Points to spend
talent-name = { $kind ->
    [edge] Keen Edge
    [calm] Still Mind
    [vigor] Stout Heart
    [spark] First Spark
    [spring] Hidden Spring
   *[other] { skill-name }
}
talent-aspect = { $name ->
    [speed] Speed
    [spirit] Spirit
    [healing] Healing
    [guard] Guard
   *[might] Might
}
talent-rank = Rank { $rank } of { $most }
talent-gift = +{ $value } { $aspect } for each rank
talent-locked = First learn a talent that leads here.
talent-learn = Learn
talent-forget = Reset
talent-lore = { $kind ->
    [edge] A thousand mornings at the whetstone.
    [calm] Still water shows the whole sky.
    [vigor] The old pine bends, and stands.
    [flame] One ember is enough for a dry valley.
    [frost] Winter opens its flowers without a sound.
    [lotus] It rises clean from the deepest mud.
    [spark] Where fire meets frost, the air cracks.
    [spring] It runs under the ice all year.
    [thunder] The flash comes first, and the warning after.
    [ward] The temple bell has never been broken.
    [moon] Those who climb this far may call it down.
   *[strike] Every path starts with one clean cut.
}

## Tutorial

lesson-skip = Skip
lesson-next = Continue
lesson = { $step ->
    [strike] The Stone Guardian has woken. [color=gold]Strike it[/color] before it reaches the gate!
    [bag] That old blade barely scratched it. Open your [color=gold]bag[/color].
    [wield] I left you a better one. Choose it to [color=gold]wield[/color] it.
    [farewell] It suits you. Now calm three spirits, and come back to me.
   *[greet] Welcome to [b]Lantern Vale[/b], young one. Let me show you how we do things here.
}

## Gallery

gallery-title = Widget Gallery
gallery-theme = Theme
gallery-mirror = Right to left
gallery-enabled = Enabled
gallery-controls = Controls
gallery-text = Text
gallery-lists = Lists
gallery-motion = Art and motion
theme-dark = Dark
theme-light = Light
menu-game = Game
menu-view = View
sample-accept = Accept
sample-later = Later
sample-locked = Locked
sample-hover = Hover or right-click
sample-tooltip = A tooltip can hold any widget.
sample-play = Play
sample-level = Level up!
sample-story = Each autumn the people of the vale set a thousand lanterns on the lake, so that those who wander can find their way home.
sample-letter = Meet me at the [b]Blossom Gate[/b] at moonrise.
sample-markup =
    {"["}size=20][b]The Sunken Shrine[/b][/size]
    Bring [color=#e08a2c]3 peaches[/color] [img=/art/items/peach.webp] to [link=elder]Elder Bai[/link].
    The door is [s]locked[/s] [i]very[/i] [u]locked[/u].
    Reward: 500 [img=/art/items/coin.webp]

## The cards

cards = Summon
cards-title = Lantern Summoning
cards-hint = Turn a card to meet a companion
cards-hidden = A card, face down
cards-again = Draw again
