## Refusals and their fixes

cmd-apply-fix = 应用建议的修正
fix-stop = 停止
fix-show-source = 显示源码
fix-open-file = 打开该文件
fix-save-file = 保存该文件
