## Panels

menu-panels = 面板
cmd-open-panel = 打开面板…
cmd-float-panel = 浮动面板
cmd-close-panel = 关闭面板
pick-panel = 选择面板

## Assets

cmd-asset-delete = 删除资源
cmd-asset-duplicate = 创建资源副本
cmd-asset-open = 打开资源
cmd-asset-next = 下一个资源
cmd-asset-previous = 上一个资源
cmd-assets-all = 全选资源
cmd-assets-list = 以列表显示资源
cmd-new-folder = 新建文件夹…
name-folder = 为文件夹命名
answer-delete = 删除
delete-used = { $count ->
    [1] { $name } 正在使用中，仍要删除吗？
   *[other] 这 { $count } 个资源中有的正在使用，仍要删除吗？
}
delete-undoable = 以上位置将找不到资源。撤销即可恢复文件。
may-be-used = {" "}可能通过数据或脚本被使用
deleted = { $count ->
    [1] 已删除 { $name }。
   *[other] 已删除 { $count } 个资源。
}
files-undone = 已撤销，磁盘上的文件也已恢复。
files-redone = 已重做，并已写入磁盘。

## The file dialog

name-or-path = 文件名或路径
nothing-here = 这里没有文件
no-folder = 无法打开文件夹 { $name }。
no-file = 找不到文件 { $name }。
replace-file = { $name } 已存在，是否替换？
answer-replace = 替换
place-home = 主目录
place-desktop = 桌面
place-documents = 文档
place-downloads = 下载
place-pictures = 图片

## Data and translations

nothing-to-invent = 示例数据已包含此布局用到的全部内容。
cmd-extract-all = 提取全部文字
cmd-export-translations = 导出翻译表…
cmd-import-translations = 导入翻译表…
nothing-to-extract = 此布局中没有可提取的文字了。
extracted = 已提取 { $count } 条文案。
no-messages = 项目中还没有文案。
pick-format = 选择文件类型
format-xlsx = Excel 工作簿（全部语言）
format-csv = CSV 表格（全部语言）
format-po = { $name } 的 PO 文件
exported = 已导出 { $name }。
import-translations-from = { $name } 中的翻译
messages-change = {" "}将更新 { $count } 条文案。
no-translation-changes = 没有需要更新的翻译。
errors-left-out = 有错误的文案将保持不变。
answer-import = 导入
answer-import-source = 连同原文一起导入
answer-close = 关闭
translations-imported = 已导入 { $count } 条翻译。

## How the design fits the screen

fit-none = 不缩放
fit-width = 适应宽度
fit-height = 适应高度
fit-contain = 完整显示
fit-cover = 填满屏幕
