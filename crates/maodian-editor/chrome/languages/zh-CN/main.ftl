## Shell

menu-file = 文件
menu-edit = 编辑
menu-view = 视图
menu-arrange = 排列
menu-window = 窗口
edit-menu = 剪切,复制,粘贴,全选
tagline = 以锚点搭建游戏界面
start-new = 从空白界面开始
start-open = 选择项目所在的文件夹
recent = 最近的项目
search = 搜索
stop = 停止
nothing-found = 没有匹配项
selected-count = 已选 { $count } 项
panel-hierarchy = 层级
panel-palette = 控件
panel-inspector = 属性
panel-problems = 问题
panel-console = 控制台
outline-empty = 将控件拖到画布上即可开始。
inspector-empty = 选择一个控件以查看其属性。
no-problems = 没有问题
console-hint = 在运行模式中执行的 Lua 代码

## Commands

cmd-new-layout = 新建布局…
cmd-open-layout = 打开布局…
cmd-new-project = 新建项目…
cmd-open-project = 打开项目…
cmd-save = 保存
cmd-save-all = 全部保存
cmd-close-tab = 关闭标签页
cmd-close-project = 关闭项目
cmd-quit = 退出
cmd-next-tab = 下一个标签页
cmd-previous-tab = 上一个标签页
cmd-commands = 命令面板…
cmd-show-left = 左侧面板
cmd-show-right = 右侧面板
cmd-show-bottom = 底部面板
cmd-close-beside = 关闭侧边视图
cmd-reset-panels = 重置面板
cmd-language-english = English
cmd-language-chinese = 简体中文
cmd-undo = 撤销
cmd-redo = 重做
cmd-cut = 剪切
cmd-copy = 复制
cmd-paste = 粘贴
cmd-paste-inside = 粘贴到内部
cmd-duplicate = 创建副本
cmd-delete = 删除
cmd-select-all = 全选
cmd-select-parent = 选择父级
cmd-select-children = 选择子级
cmd-select-none = 取消选择
cmd-rename = 重命名
cmd-hide = 隐藏或显示
cmd-lock = 锁定或解锁
cmd-edit-text = 编辑文字
cmd-nudge-left = 向左微移
cmd-nudge-right = 向右微移
cmd-nudge-up = 向上微移
cmd-nudge-down = 向下微移
cmd-shove-left = 向左移动 10
cmd-shove-right = 向右移动 10
cmd-shove-up = 向上移动 10
cmd-shove-down = 向下移动 10
cmd-align-left = 左对齐
cmd-align-center = 水平居中
cmd-align-right = 右对齐
cmd-align-top = 顶对齐
cmd-align-middle = 垂直居中
cmd-align-bottom = 底对齐
cmd-distribute-x = 水平分布
cmd-distribute-y = 垂直分布
cmd-bring-to-front = 置于顶层
cmd-bring-forward = 上移一层
cmd-send-backward = 下移一层
cmd-send-to-back = 置于底层
cmd-group = 编组
cmd-ungroup = 取消编组
cmd-anchor-top-left = 锚定到左上角
cmd-anchor-top = 锚定到顶部
cmd-anchor-top-right = 锚定到右上角
cmd-anchor-left = 锚定到左侧
cmd-anchor-center = 锚定到中心
cmd-anchor-right = 锚定到右侧
cmd-anchor-bottom-left = 锚定到左下角
cmd-anchor-bottom = 锚定到底部
cmd-anchor-bottom-right = 锚定到右下角
cmd-stretch-x = 水平拉伸
cmd-stretch-y = 垂直拉伸
cmd-stretch-both = 双向拉伸
cmd-dock-top = 停靠在顶部
cmd-dock-bottom = 停靠在底部
cmd-dock-left = 停靠在左侧
cmd-dock-right = 停靠在右侧
cmd-dock-fill = 填满剩余空间
cmd-anchor-none = 移除锚点
cmd-tool-select = 选择工具
cmd-tool-turn = 旋转工具
cmd-tool-hand = 抓手工具
cmd-zoom-in = 放大
cmd-zoom-out = 缩小
cmd-zoom-actual = 实际大小
cmd-zoom-fit = 适应屏幕
cmd-zoom-selection = 适应所选内容
cmd-show-rulers = 标尺与参考线
cmd-show-grid = 网格
cmd-show-anchors = 锚点
cmd-snap = 吸附
cmd-clear-guides = 清除参考线
cmd-rotate-device = 旋转设备
cmd-play = 运行
cmd-show-problems = 显示问题
cmd-clear-console = 清空控制台
cmd-field-reset = 恢复默认值
cmd-field-bind = 绑定到数据…

## Devices

device-design = 设计尺寸
device-custom = 自定义尺寸
device-720p = 桌面 720p
device-1080p = 桌面 1080p
device-ultrawide = 超宽屏
device-4-3 = 4:3 显示器
device-handheld = 掌机
device-notch = 刘海屏手机
device-punch-hole = 挖孔屏手机
device-tablet = 平板

## Inspector

section-parameters = 参数
section-element = { $name }
section-own = { $name }
section-own-more = { $name } 的更多属性
section-place = 位置与锚点
section-look = 外观
section-text = 文字
section-events = 事件
section-flow = 子级排列
section-transform = 变换
section-limits = 约束与层次
section-input = 输入
section-more = 其他
stretch = 拉伸
dock = 停靠
mixed = 多个值
add-handler = 添加事件处理…
add-entry = 添加…
from-own = 在此元素上设置。
from-binding = 已绑定，当前值：{ $name }
from-style = 来自样式 { $name }。
from-theme = 来自主题：{ $name }。
from-ancestor = 继承自 { $name }。
from-elsewhere = 来自所属组件、状态或动画。
from-default = 默认值。

## Questions

answer-ok = 确定
answer-cancel = 取消
answer-save = 保存
answer-discard = 不保存
answer-keep-mine = 保留我的修改
answer-take-theirs = 载入文件
name-layout = 为新布局命名
name-project = 为新项目指定文件夹
name-entry = 为新条目命名
open-this-folder = 打开此文件夹
pick-command = 输入命令
pick-layout = 打开布局
pick-folder = 选择文件夹或输入路径
pick-event = 选择事件
pick-binding = 选择数据或输入表达式
pick-value = 选择一个值
pick-style = 选择样式
pick-font = 选择字体
pick-image = 选择图片
pick-target = 锚定到…
save-changes = 是否保存对 { $name } 的修改？
conflict = { $name } 已被其他程序修改，而你有未保存的编辑。载入文件后可用“撤销”找回这些编辑。

## Notices and refusals

reloaded = { $name } 已在磁盘上更改，已重新载入。
removed = { $name } 已从磁盘删除，保存即可恢复。
recovered = 已恢复 { $name } 未保存的编辑。
converted = { $name } 已从 { $encoding } 转换为 UTF-8。
refused = 未作更改：{ $name }
no-command = 没有名为 { $name } 的命令。
is-bound = 此控件的 { $name } 来自游戏数据，不能手动修改。
not-movable = 请先在画布上选中一个控件。
not-playing = 只有运行时才能这样做。
playing = 运行时不能编辑布局。
no-document = 没有打开的布局。
preview-lua = 仅供预览：Lua 布局是一段程序，只能通过代码修改。
preview-json = 仅供预览：JSON 布局由工具生成，画布只编辑 XML。
broken = 此文件的文本有错，无法显示。出错位置见“问题”。
read-only = 无法在此编辑该文件。
misplaced = 不能放在那里。请选择面板或其他能容纳它的控件。
malformed = 这不能写入布局：{ $name }
bad-id = { $name } 不能用作控件的名称：只能包含字母、数字和 _，且不能以数字开头。
id-taken = 已有控件名为 { $name }，请换一个名称。
not-saved = { $name } 已被其他程序修改，未保存。
file-exists = { $name } 已存在。
bad-file-name = { $name } 不能用作本项目中的文件名。

## Studio

menu-project = 项目
panel-assets = 资源
panel-timeline = 时间轴
panel-data = 数据
panel-languages = 多语言
panel-source = 源码
panel-styles = 样式
panel-slices = 九宫格
panel-devices = 设备
panel-project = 项目
cmd-show-assets = 显示资源
cmd-show-timeline = 显示时间轴
cmd-show-data = 显示示例数据
cmd-show-languages = 显示文案表
cmd-show-source = 源码
cmd-show-styles = 样式与主题
cmd-show-devices = 多设备预览
cmd-show-project = 项目设置
cmd-leave-mode = 完成
mode-component = 组件 { $name }
mode-state = 状态 { $name }
mode-page = 页面 { $name }
mode-timeline = 时间轴 { $name }
mode-recording = 正在录制 { $name }

## Assets

assets-empty = 将图片拖入窗口即可导入。
slices-empty = 在“资源”中双击图片即可设置九宫格。
side-left = 左
side-top = 上
side-right = 右
side-bottom = 下
cmd-import = 导入文件…
cmd-assets-up = 上一级文件夹
cmd-assets-unused = 未使用的资源
cmd-asset-users = 查找引用
cmd-asset-move = 重命名或移动…
cmd-asset-slice = 编辑九宫格
cmd-asset-mockup = 用作当前布局的效果图
cmd-asset-outside = 在外部编辑器中打开
cmd-show-mockup = 效果图
cmd-skin-button = 生成按钮
cmd-skin-bar = 生成进度条
cmd-skin-slider = 生成滑块
cmd-open-outside = 在代码编辑器中打开
cmd-choose-code-editor = 设置代码编辑器…
name-code-editor = 要运行的命令，例如：code -g FILE:LINE。留空则由系统选择。
pick-user = 跳转到引用处
imported = 已导入 { $name }。
not-used = 没有任何地方引用 { $name }。
in-use = { $name } 正在使用中。
in-project = { $name } 已在项目中，或包含本项目。
no-code-editor = 无法启动代码编辑器：{ $name }

## Components, styles and states

cmd-make-component = 创建组件…
cmd-edit-component = 编辑组件
cmd-field-expose = 公开为参数…
cmd-new-style = 新建样式…
cmd-edit-theme = 编辑主题
cmd-add-part = 为部件设置外观…
styles-hint = 点击示例即可编辑。
state-hint = 修改将写入的状态或页面
state-normal = 常态
state-other = 其他状态…
page-new = 新建页面…
page-named = 页面 { $name }
name-state = 状态名称，例如 locked 或 checked hover
name-if-page = 为页面命名
name-component = 为组件命名
name-parameter = 为参数命名
name-style = 为样式命名
pick-part = 选择部件
component-exists = 已存在名为 { $name } 的控件或组件。
style-exists = 已存在名为 { $name } 的样式。
bad-parameter = 参数不能命名为 { $name }。
cmd-swap-component = 替换组件…
cmd-detach-instance = 分离实例
cmd-move-component = 将组件移到文件…
pick-component = 选择要换成的组件
name-component-file = 组件要移入的文件（新建或已有）
component-made = 已创建组件 { $name }，位于 { $to }。
component-kept = 组件的事件代码用到全局变量 { $name }，因此留在当前文件中。
component-moved = { $name } 已移到 { $to }，{ $from } 已改为导入该文件。
values-dropped = 新组件不支持以下属性，已将其移除：{ $name }
no-component = 没有名为 { $name } 的组件。
component-not-xml = 该组件是用代码写在 { $name } 中的，只能在那里修改。
not-a-library = { $name } 中不只有组件和样式，请另选一个文件。
import-cycle = { $name } 已经用到当前文件，所以当前文件不能再用它的组件。请把组件移到单独的文件。
shares-global = 组件的事件代码与所在文件共用全局变量 { $name }。请把它移到模块中，或改为发出事件。
not-detachable = 无法分离该实例：用到 { $name } 的地方离不开组件。
would-differ = 无法分离该实例：有控件的 { $name } 会改变。

## Renaming

cmd-find-uses = 查找引用…
cmd-type-id = 输入 id
cmd-field-rename = 重命名参数…
cmd-field-uses = 查找参数的引用…
rename-file = 重命名或移动“{ $name }”
rename-region = 重命名图集区域“{ $name }”
rename-id = 重命名控件“{ $name }”
rename-component = 重命名组件“{ $name }”
rename-parameter = 重命名参数“{ $name }”
rename-style = 重命名样式“{ $name }”
rename-timeline = 重命名时间轴“{ $name }”
rename-message = 重命名文案“{ $name }”
rename-other = 重命名“{ $name }”
rename-uses = { $count ->
    [0] 没有任何引用。
   *[other] 共有 { $count } 处引用。
}
rename-summary = { $places ->
    [0] 没有文本需要修改。
   *[other] 将修改 { $files } 个文件中的 { $places } 处。
}
rename-unfollowed = 有 { $count } 处无法自动更新，请自行检查。
rename-saves = 修改会立即保存。
rename-saves-edits = 修改会立即保存，{ $name } 中未保存的编辑也会一并保存。
renamed = { $files ->
    [0] 已重命名为 { $name }。
   *[other] 已重命名为 { $name }，并保存了 { $files } 个文件。
}
rename-undone = 已撤销重命名，磁盘上的文件也已恢复。
rename-redone = 已重做重命名，并已写入磁盘。
no-name = 所选内容没有可供引用的名称。
later-work = 这一步还涉及 { $name }，而它之后又被修改过。请先撤销那里的修改。
save-before-undo = 这一步已写入文件，请先保存 { $name }。
not-undone = 未撤销：{ $name }
not-redone = 未重做：{ $name }
not-a-layout = 该文件不是布局，可在“源码”中编辑其文本。
tracks-removed = 已一并删除它的 { $count } 条动画轨道。

## Timeline

cmd-timeline-new = 新建时间轴…
cmd-timeline-play = 播放时间轴
cmd-timeline-record = 录制关键帧
cmd-timeline-track = 为属性添加关键帧…
cmd-timeline-cue = 添加事件
cmd-timeline-loop = 循环
cmd-timeline-ping-pong = 往返播放
cmd-timeline-autoplay = 显示时自动播放
cmd-field-key = 添加关键帧
timeline-empty = 新建时间轴并开始录制，然后在各个时刻修改控件。
curve-empty = 选择关键帧以调整缓动曲线。
lane-events = 事件
name-timeline = 为时间轴命名
pick-property = 选择属性
no-timeline = 还没有时间轴。
timeline-exists = 时间轴需要一个不重复的名称。

## Data and languages

cmd-invent-data = 根据绑定生成数据
cmd-capture-data = 从运行模式抓取
data-hint = 在编辑器中代替游戏数据的 JSON，不会被发布。
cmd-add-language = 添加语言…
cmd-add-message = 添加文案…
cmd-extract-text = 提取为文案…
cmd-field-extract = 提取为文案…
message = 文案
missing = 缺失
pseudo = 伪翻译
overflows = 文字超出了控件范围。
messages-missing = 缺失 { $count } 条
messages-long = 过长 { $count } 条
name-language = 语言标签，例如 zh-CN
name-message = 为文案命名
bad-language = { $name } 不是新的语言标签。
bad-message = { $name } 不能用作文案名称：请使用英文字母、数字和连字符。
message-exists = 已存在名为 { $name } 的其他文案。
not-extractable = 这里没有可以提取为文案的文字。

## Importing a project

cmd-import-project = 导入项目…
start-import = 从 FairyGUI 项目或 Photoshop 文件生成
pick-source = 选择 FairyGUI 项目或 Photoshop 文件，或输入路径
import-this-folder = 导入此文件夹
not-a-source = { $name } 不是 FairyGUI 项目或 Photoshop 文件。
import-title = { $stage ->
    [working] 正在导入 { $name }…
    [done] 已导入 { $name }
   *[other] 未能导入 { $name }
}
import-counts = 共 { $files } 个文件。{ $dropped } 项已丢弃，{ $approximated } 项为近似效果。
import-dropped = 已丢弃
import-approximated = 近似
import-report = 报告已保存为 { $name }
import-open = 打开项目
import-overwrite = 覆盖
import-close = 关闭

## Project

cmd-publish = 发布
device-upright = { $name }（竖屏）
settings = 设置
setting-entry = 入口布局
setting-fit = 适配方式
setting-fonts = 字体
setting-language = 默认语言
setting-theme = 主题
pack-file = 资源包
pack-size = 大小
pack-files = 文件
pack-images = 合图图片
pack-pages = 图集页
pack-layout = 布局
pack-widgets = 控件数
pack-draws = 绘制调用
pack-textures = 纹理
pack-left-out = 未打包（可列入 [pack] include）
pack-reason = { $reason ->
    [excluded] 已排除
    [hidden] 隐藏
    [test] 测试
    [pack] 资源包
    [unused] 未使用
   *[other] 非界面文件
}
published = 已发布 { $name }。
not-published = 项目存在错误，未发布。
