<Layout version="1">
  <Button id="buy" size="120 40" text="购买" on-click="buy(3)"/>
  <Script><![CDATA[
    function buy(count)
      local price = count * 14
      print("paid", price)
    end
  ]]></Script>
</Layout>
