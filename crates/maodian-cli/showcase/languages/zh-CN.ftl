## Everywhere

game-title = 灯影谷
game-motto = 千灯照夜，一剑归途
cancel = 取消
close = 关闭
done = 完成
edit-menu = 剪切,复制,粘贴,全选
any-name = { any-family }{ any-given }
any-family = { $family ->
    [0] 李
    [1] 沈
    [2] 顾
    [3] 慕容
    [4] 叶
    [5] 云
    [6] 苏
    [7] 陆
    [8] 白
    [9] 萧
    [10] 林
   *[11] 楚
}
any-given = { $given ->
    [0] 清风
    [1] 无痕
    [2] 若溪
    [3] 长歌
    [4] 星河
    [5] 听雨
    [6] 知秋
    [7] 逍遥
    [8] 明月
    [9] 寒山
    [10] 落雪
    [11] 惊鸿
   *[12] 晚舟
}

## Login

login-title = 踏入江湖
login-name = 角色名
login-no-name = 少侠请留名
login-name-hint = 请输入名字
login-dice = 随机取名
login-password = 密码
login-password-hint = 随意填写
login-realm = 服务器
login-guide = 开启新手引导
login-enter = 进入游戏
login-credit = 由锚点制作，只用 XML 与 Lua
realm-lake = 月影湖
realm-peak = 凌云峰
realm-grove = 桃花林（爆满）

## The world and the HUD

unit-name = { $kind ->
    [healer] 小桃
    [ranger] 青竹
    [elder] 白长老
    [guardian] 镇山石灵
    [fox] 赤焰灵狐
    [moss] 露团子
    [trader] 钱掌柜
   *[hero] 游侠
}
bag = 背包
ranking = 排行
gallery = 控件
guide = 引导
settings = 设置
quest-title = 山灵躁动
quest-goal = 平息山灵：{ $slain }/{ $goal }
quest-done = 向白长老复命
notice-level = 境界提升
notice-locked = 尚未领悟此招
notice-spirit = 灵力不足
notice-no-foe = 附近没有敌人
notice-reward = 任务完成：获得 500 铜钱
notice-unusable = 这是炼器材料
notice-full = 背包已满
skill-name = { $kind ->
    [flame] 赤焰诀
    [frost] 霜华
    [thunder] 九天惊雷
    [lotus] 青莲吐纳
    [ward] 金钟护体
    [moon] 月落
   *[strike] 疾风斩
}
skill-cost = 灵力 { $cost } · 冷却 { $wait } 秒 · { $level } 级
skill-effect = { $kind ->
    [lotus] 恢复大量气血。
    [ward] 恢复少量气血。
   *[other] 对敌人造成 { $might } 倍攻击的伤害。
}

## Chat

channel-name = { $channel ->
    [world] 世界
    [party] 队伍
    [system] 系统
   *[all] 综合
}
chat-hint = 按回车键聊天
chat-send = 发送
chat-welcome = 欢迎来到灯影谷。
chat-sale = 低价出售{ $item }，先到先得！
chat-buy = 长期收购{ $item }，有多少要多少。
chat-heal = 放心上，我来治疗。
chat-drop = 它会掉落{ $item }！
chat-loot = 你获得了{ $item }。

## Items

attack = 攻击
defense = 防御
health = 气血
spirit = 灵力
power = 战力
bag-room = { $used } / 30
bag-tidy = 整理
item-worn = 已装备
item-use = 使用
item-link = 发送到聊天
item-discard = 丢弃
discard-question = 确定丢弃{ item-name }吗？丢弃后无法找回。
item-sort = { $sort ->
    [weapon] 武器
    [head] 头饰
    [body] 衣服
    [feet] 鞋子
    [finger] 戒指
    [neck] 玉佩
    [supply] 消耗品
   *[material] 材料
}
item-name = { $kind ->
    [iron_sword] 铁剑
    [frost_sword] 凝霜剑
    [ember_sword] 赤霄剑
    [linen_robe] 粗布衣
    [cloud_robe] 紫云袍
    [straw_hat] 竹斗笠
    [moon_crown] 揽月冠
    [worn_boots] 旧皮靴
    [wind_boots] 踏风靴
    [ruby_ring] 朱砂戒
    [jade_pendant] 平安扣
    [elixir] 回春丹
    [dew] 凝神露
    [peach] 蟠桃
    [scroll] 剑谱残卷
    [amethyst] 紫晶
    [herb] 灵草
   *[coin] 古钱
}
item-lore = { $kind ->
    [iron_sword] 村口铁匠的用心之作。
    [frost_sword] 雪落剑上，经年不化。
    [ember_sword] 出自山心，余温犹在。
    [cloud_robe] 取晚霞织就。
    [moon_crown] 随天上明月一同盈亏。
    [peach] 三千年一熟。
   *[other] 行走灯影谷时所得。
}

## Auction house

auction = 拍卖
auction-title = 拍卖行
auction-search = 搜索物品或卖家
auction-found = 共 { NUMBER($count) } 件商品
auction-none = 没有找到符合条件的商品
auction-shelf = { $shelf ->
    [weapon] 武器
    [armor] 防具
    [jewel] 饰品
    [supply] 消耗品
    [material] 材料
   *[all] 全部
}
auction-quality = 最低品质
auction-least = { $quality ->
    [2] 优良
    [3] 稀有
    [4] 史诗
    [5] 传说
   *[1] 普通
}
auction-usable = 仅看可用
auction-affordable = 仅看买得起
auction-item = 物品
auction-level = 等级
auction-seller = 卖家
auction-ends = 剩余时间
auction-hours = { $hours } 小时
auction-price = 价格
auction-purse = 我的钱袋
auction-hint = 选择一件商品查看详情
auction-total = 共 { $count } 件
auction-buy = 购买
auction-question = 确定花费 { NUMBER($price) } 铜钱购买{ $name } ×{ $count } 吗？
notice-poor = 铜钱不足
notice-bought = 已放入背包

## Ranking

ranking-title = 风云榜
ranking-season = 千灯赛季
ranking-count = 共 { $count } 位侠士
ranking-rank = 名次
ranking-name = 名字
ranking-guild = 帮会
ranking-renown = 声望
ranking-go = 跳转到
ranking-mine = 我的名次：{ $rank }
guild-name = { $guild ->
    [0] 听雨楼
    [1] 青锋阁
    [2] 夜航船
    [3] 梅花山庄
   *[4] 归雁盟
}

## Settings

settings-game = 游戏
settings-sound = 声音
settings-language = 语言
language-pseudo = 伪本地化
settings-challenge = 难度
challenge-gentle = 轻松
challenge-fair = 普通
challenge-fierce = 困难
settings-names = 头顶名字
settings-names-note = 在角色头顶显示名字与气血
settings-damage = 伤害数字
settings-damage-note = 命中时飘出数字
settings-stick = 虚拟摇杆
settings-stick-note = 也可以点击地面移动
settings-addons = 插件
meter = 伤害统计
meter-note = 在沙箱中运行，只能得知你造成的伤害
meter-empty = 攻击敌人后开始统计
meter-share = 通报
meter-reset = 清零
meter-report = 你共造成 { $total } 点伤害
settings-leave = 退出登录
settings-reset = 恢复默认
volume-master = 总音量
volume-music = 音乐
volume-effects = 音效
volume-voices = 语音

## Key bindings

settings-controls = 按键
controls-action = 操作
controls-keyboard = 键盘
controls-gamepad = 手柄
controls-none = 未设置
controls-clear = 清除
controls-reserved = 菜单要用这个键，请换一个。
controls-press = { $device ->
    [pad] 请按下手柄上的按钮
   *[key] 请按下一个按键或组合键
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

atlas = 世界地图
atlas-here = 当前位置
atlas-travel = 前往
atlas-choose = 选择
atlas-pan = 移动视野
atlas-zoom = 缩放
atlas-zoom-in = 放大
atlas-zoom-out = 缩小
atlas-mark = 插旗
atlas-hint-mouse = 拖动查看  ·  滚轮缩放  ·  右键插旗
atlas-hint-touch = 拖动查看  ·  双指缩放  ·  长按插旗
notice-arrived = 已到达
notice-too-far = 此地凶险，等级不足
place-level = 推荐等级 { $level } 级以上
place-name = { $region ->
    [peak] 凌云峰
    [ember] 余烬荒原
    [pines] 听松林
    [grove] 桃花林
    [lake] 月影湖
   *[gate] 落花门
}
place-story = { $region ->
    [peak] 九千级石阶通往云上的古寺。僧人边走边数，因此很少说别的话。
    [ember] 自从狐狸偷走了山心，这座山便一直闷烧。铁匠为火而来，却少有人敢过夜。
    [pines] 林间的风会把听到的话传出去。过路人最好只说好话。
    [grove] 这里的桃子三千年一熟，队伍已经排得很长了。
    [lake] 每逢秋天，千盏河灯漂上湖面，为远行的人照亮归途。
   *[gate] 谷中的每条路都从这座门下出发。近来，这里的精灵有些不安。
}
sight-name = { $kind ->
    [pagoda] 钟塔
    [market] 夜市
    [forge] 老铁铺
    [ferry] 芦苇渡
    [hut] 隐者草庐
   *[shrine] 水底神祠
}

## Skill tree

talents = 天赋
talent-points = 可用点数
talent-name = { $kind ->
    [edge] 锋芒
    [calm] 静心
    [vigor] 固本
    [spark] 星火
    [spring] 灵泉
   *[other] { skill-name }
}
talent-aspect = { $name ->
    [speed] 身法
    [spirit] 灵力
    [healing] 治疗
    [guard] 防御
   *[might] 威力
}
talent-rank = 等级 { $rank } / { $most }
talent-gift = 每级{ $aspect } +{ $value }
talent-locked = 需要先修习一项前置天赋。
talent-learn = 修习
talent-forget = 重置
talent-lore = { $kind ->
    [edge] 十年磨一剑，霜刃未曾试。
    [calm] 心如止水，可照长空。
    [vigor] 老松迎风，屈而不折。
    [flame] 一点星火，可燎空谷。
    [frost] 寒花无声，一夜尽开。
    [lotus] 出淤泥而不染。
    [spark] 冰火相激，其声如裂帛。
    [spring] 坚冰之下，活水长流。
    [thunder] 先见其光，后闻其声。
    [ward] 古寺金钟，千年不破。
    [moon] 登临绝顶者，可邀月而下。
   *[strike] 万法皆始于一剑。
}

## Tutorial

lesson-skip = 跳过
lesson-next = 继续
lesson = { $step ->
    [strike] 镇山石灵醒了。快[color=gold]出剑[/color]，别让它靠近山门！
    [bag] 这把旧剑伤不了它。打开你的[color=gold]背包[/color]。
    [wield] 老夫给你备了一把好剑，点击即可[color=gold]装备[/color]。
    [farewell] 正合你用。去平息三只山灵，再回来找我。
   *[greet] 少侠，欢迎来到[b]灯影谷[/b]。且听老夫讲讲这里的规矩。
}

## Gallery

gallery-title = 控件一览
gallery-theme = 主题
gallery-mirror = 从右到左
gallery-enabled = 启用控件
gallery-controls = 表单
gallery-text = 文字
gallery-lists = 列表
gallery-motion = 图像与动画
theme-dark = 深色
theme-light = 浅色
menu-game = 游戏
menu-view = 视图
sample-accept = 接受
sample-later = 稍后
sample-locked = 未解锁
sample-hover = 悬停或右键点击
sample-tooltip = 提示框里可以放任何控件。
sample-play = 播放
sample-level = 境界提升！
sample-story = 每逢秋夜，谷中人便在湖上放起千盏河灯，好让远行的人，都能找到回家的路。
sample-letter = 月上枝头时，[b]落花门[/b]前见。
sample-markup =
    {"["}size=20][b]沉水古祠[/b][/size]
    带[color=#e08a2c]三颗蟠桃[/color][img=/art/items/peach.webp]去见[link=elder]白长老[/link]。
    石门[s]虚掩[/s][u]紧闭[/u]，[i]切勿[/i]硬闯。
    奖励：500 [img=/art/items/coin.webp]

## The cards

cards = 召唤
cards-title = 灯火召唤
cards-hint = 翻开卡牌，结识同伴
cards-hidden = 一张背面朝上的卡牌
cards-again = 再抽一次
