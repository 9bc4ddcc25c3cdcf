## Refusals and their fixes

cmd-apply-fix = 应用建议的修正
fix-stop = 停止
fix-show-source = 显示源码
fix-open-file = 打开该文件
fix-save-file = 保存该文件
fix-unbind = 改用固定值
fix-place-freely = 自由摆放
fix-undock = 取消停靠
fix-select-instance = 选中实例
fix-release-followers = 解除其他控件的跟随
fix-wrap = 放进面板
holds-one = 提示或拖拽影像只能有一个控件。如需多个，请把它们放进面板。
follows-itself = 这些控件会互相跟随，形成循环：{ $name }
placed-by-flow = 此控件由父级与其他控件一起排列。
placed-by-dock = 此控件已停靠，会固定在父级的一侧。
placed-by-owner = 它的位置由所属的控件决定，请移动那个控件。
placed-by-instance = 组件本身没有位置，请在布局中移动它的实例。

## Handling

cmd-copy-style = 复制样式
cmd-paste-style = 粘贴样式
style-copied = 已复制样式。选中其他控件，按 Ctrl+Alt+V 粘贴。
menu-attachments = 提示、拖拽影像和菜单
cmd-edit-tooltip = 编辑提示
cmd-edit-drag-ghost = 编辑拖拽影像
cmd-edit-context-menu = 编辑右键菜单
outline-styles = 样式
outline-rules = 它在不同状态、页面或数据下的外观。点击列出。
