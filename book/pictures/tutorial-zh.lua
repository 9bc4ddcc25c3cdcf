-- Makes the editor's play test shop.lua build a Chinese shop, and take its pictures in the Chinese editor.
WORDS = {
  title = "商店", buy = "购买", name = "名称", goods = { "仙丹", "铁剑", "月冠", "蟠桃", "红宝石戒指", "追风靴" },
  other = "en", translated = { "Buy", "Shop" },
}

function TAKE_PICTURE(name)
  editor.run("language-chinese") play.wait(0.2)
  editor.picture(name .. "-zh")
  editor.run("language-english") play.wait(0.2)
end
