<Layout version="1">
  <Import src="VirtualList/Main.xml"/>

  <VirtualListMain id="main"/>

  <Script><![CDATA[
    local list = ui.find("main/mailList")
    list:on("row", function(_, event)
      event.row:set {
        title = event.index .. " Mail title here",
        IsRead = event.index % 2 == 1 and "已读" or "未读",
        c1 = event.index % 3 == 1 and "已领" or "未领",
      }
      event.row:find("timeText").text = "5 Nov 2015 16:24:33"
    end)
    list.count = 1000

    ui.find("main/n6"):on("click", function()
      list.selected = 500
      list:scroll_to_index(500)
    end)
    ui.find("main/n7"):on("click", function() list:scroll_to_index(1) end)
    ui.find("main/n8"):on("click", function() list:scroll_to_index(list.count) end)
  ]]></Script>
</Layout>
