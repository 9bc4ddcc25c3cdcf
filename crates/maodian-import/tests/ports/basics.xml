<Layout version="1">
  <Import src="Basics/Main.xml"/>
  <Import src="Basics/WindowA.xml"/>
  <Import src="Basics/WindowB.xml"/>
  <Import src="Basics/Demo_Button.xml"/>
  <Import src="Basics/Demo_Clip&amp;Scroll.xml"/>
  <Import src="Basics/Demo_ComboBox.xml"/>
  <Import src="Basics/Demo_Component.xml"/>
  <Import src="Basics/Demo_Controller.xml"/>
  <Import src="Basics/Demo_Depth.xml"/>
  <Import src="Basics/Demo_Drag&amp;Drop.xml"/>
  <Import src="Basics/Demo_Graph.xml"/>
  <Import src="Basics/Demo_Grid.xml"/>
  <Import src="Basics/Demo_Image.xml"/>
  <Import src="Basics/Demo_Label.xml"/>
  <Import src="Basics/Demo_List.xml"/>
  <Import src="Basics/Demo_Loader.xml"/>
  <Import src="Basics/Demo_MovieClip.xml"/>
  <Import src="Basics/Demo_Popup.xml"/>
  <Import src="Basics/Demo_ProgressBar.xml"/>
  <Import src="Basics/Demo_Relation.xml"/>
  <Import src="Basics/Demo_Slider.xml"/>
  <Import src="Basics/Demo_Text.xml"/>
  <Import src="Basics/Demo_Window.xml"/>

  <BasicsMain id="main" size="100% 100%"/>
  <ContextMenu id="menu" automatic="false" on-click="ui.send('menu', event.target.text)">
    <MenuItem text="Item 1"/>
    <MenuItem text="Item 2"/>
    <MenuItem text="Item 3"/>
  </ContextMenu>

  <Script src="basics.lua"/>
</Layout>
