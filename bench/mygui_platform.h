// A platform for MyGUI that keeps files and vertices in memory, and only counts draws.
#pragma once
#include <MyGUI.h>
#include <MyGUI_DataManager.h>
#include <MyGUI_DataStream.h>

#include <sstream>

struct Vertices : MyGUI::IVertexBuffer {
  std::vector<MyGUI::Vertex> stored;
  size_t count = 0;

  void setVertexCount(size_t wanted) override { count = wanted; }
  size_t getVertexCount() const override { return count; }
  MyGUI::Vertex* lock() override {
    if (stored.size() < count) stored.resize(count);
    return stored.data();
  }
  void unlock() override {}
};

struct Texture : MyGUI::ITexture {
  std::string name;
  MyGUI::IntSize size{256, 256};
  MyGUI::PixelFormat format = MyGUI::PixelFormat::R8G8B8A8;
  std::vector<char> texels;

  const std::string& getName() const override { return name; }
  void createManual(int width, int height, MyGUI::TextureUsage, MyGUI::PixelFormat wanted) override {
    size = {width, height};
    format = wanted;
  }
  void loadFromFile(const std::string&) override {}
  void saveToFile(const std::string&) override {}
  void setShader(const std::string&) override {}
  void destroy() override {}
  void* lock(MyGUI::TextureUsage) override {
    texels.resize(size.width * size.height * 4);
    return texels.data();
  }
  void unlock() override {}
  bool isLocked() const override { return false; }
  int getWidth() const override { return size.width; }
  int getHeight() const override { return size.height; }
  MyGUI::PixelFormat getFormat() const override { return format; }
  MyGUI::TextureUsage getUsage() const override { return MyGUI::TextureUsage::Default; }
  size_t getNumElemBytes() const override { return format.getBytesPerPixel(); }
};

struct Renderer : MyGUI::RenderManager, MyGUI::IRenderTarget {
  std::map<std::string, Texture> textures;
  MyGUI::IntSize size;
  MyGUI::RenderTargetInfo info;
  bool was_resized = false;
  int draws = 0;

  void run_frame() {
    draws = 0;
    onFrameEvent(1 / 60.f);
    onRenderToTarget(this, was_resized);
    was_resized = false;
  }
  void setViewSize(int width, int height) override {
    size = {width, height};
    info.maximumDepth = 1;
    info.aspectCoef = float(height) / width;
    info.pixScaleX = 1.f / width;
    info.pixScaleY = 1.f / height;
    onResizeView(size);
    was_resized = true;
  }
  MyGUI::ITexture* createTexture(const std::string& name) override {
    textures[name].name = name;
    return &textures[name];
  }
  MyGUI::ITexture* getTexture(const std::string& name) override {
    const auto found = textures.find(name);
    return found == textures.end() ? nullptr : &found->second;
  }
  void destroyTexture(MyGUI::ITexture* texture) override { textures.erase(std::string(texture->getName())); }
  MyGUI::IVertexBuffer* createVertexBuffer() override { return new Vertices; }
  void destroyVertexBuffer(MyGUI::IVertexBuffer* buffer) override { delete buffer; }
  const MyGUI::IntSize& getViewSize() const override { return size; }
  MyGUI::VertexColourType getVertexFormat() const override { return MyGUI::VertexColourType::ColourABGR; }
  void registerShader(const std::string&, const std::string&, const std::string&) override {}
  void begin() override {}
  void end() override {}
  void doRender(MyGUI::IVertexBuffer*, MyGUI::ITexture*, size_t) override { draws++; }
  const MyGUI::RenderTargetInfo& getInfo() const override { return info; }
};

struct Files : MyGUI::DataManager {
  std::map<std::string, std::string> contents;
  MyGUI::VectorString no_names;

  MyGUI::IDataStream* getData(const std::string& name) const override {
    return isDataExist(name) ? new MyGUI::DataStream(new std::istringstream(contents.at(name))) : nullptr;
  }
  void freeData(MyGUI::IDataStream* stream) override { delete stream; }
  bool isDataExist(const std::string& name) const override { return contents.count(name) > 0; }
  const MyGUI::VectorString& getDataListNames(const std::string&) const override { return no_names; }
  const std::string& getDataPath(const std::string& name) const override { return name; }
};
