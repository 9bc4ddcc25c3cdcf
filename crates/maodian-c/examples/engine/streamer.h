// Gives a UI its `host:` textures, which a worker loads as widgets come to need them.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <future>
#include <map>
#include <memory>
#include <string>

#include "support.h"
#include "worker.h"

// Stands in for reading and decoding a file: a cut gem, in the colour that the name spells in hexadecimal.
inline Bitmap load_gem(const std::string &name)
{
    const uint32_t side = 40, color = std::strtoul(name.c_str(), nullptr, 16);
    Bitmap gem{side, side, {}};
    for (uint32_t at = 0; at < side * side; at++) {
        float x = at % side - 19.5f, y = at / side - 19.5f;
        float distance = std::abs(x) + std::abs(y);
        float alpha = std::clamp(19.5f - distance, 0.0f, 1.0f);
        float light = distance < 10 ? 1.0f : y < 0 ? (x < 0 ? 0.9f : 0.75f) : (x < 0 ? 0.65f : 0.5f);
        for (int shift : {16, 8, 0}) gem.pixels.push_back(uint8_t((color >> shift & 255) * light * alpha));
        gem.pixels.push_back(uint8_t(255 * alpha));
    }
    return gem;
}

// All of it runs on the UI's thread. It must outlive the UI, which releases its textures as it is destroyed.
class Streamer {
public:
    Streamer(MaodianUi ui, MaodianRenderer renderer, Worker &worker) : ui(ui), renderer(renderer), worker(worker)
    {
        check(maodian_set_texture_provider(ui, request, release, this, nullptr));
    }
    Streamer(const Streamer &) = delete;

    // Hands over what the worker has finished. Call it before each update.
    void deliver()
    {
        for (auto &[name, texture] : textures) {
            if (!texture.loading.valid() || texture.loading.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
                continue;
            }
            Bitmap bitmap = texture.loading.get();
            MaodianPicture picture{bitmap.width, bitmap.height, bitmap.pixels.data()};
            check(maodian_set_renderer_texture(renderer, texture.number, reinterpret_cast<size_t>(&picture)));

            MaodianTexture described{};
            described.number = texture.number;
            described.width = bitmap.width;
            described.height = bitmap.height;
            check(maodian_provide_texture(ui, name.c_str(), &described, sizeof described));
        }
    }

    bool is_loading() const
    {
        return std::any_of(textures.begin(), textures.end(), [](auto &named) { return named.second.loading.valid(); });
    }

    size_t count() const { return textures.size(); }

private:
    struct Texture {
        uint64_t number;
        std::future<Bitmap> loading;
    };

    static MaodianStatus request(void *user, const char *name, MaodianTexture *)
    {
        auto &self = *static_cast<Streamer *>(user);
        auto load = std::make_shared<std::packaged_task<Bitmap()>>([name = std::string(name)] { return load_gem(name); });
        self.textures[name] = {++self.last_number, load->get_future()};
        self.worker.add([load] { (*load)(); });
        return MAODIAN_OK; // Pending.
    }

    static void release(void *user, const char *name)
    {
        auto &self = *static_cast<Streamer *>(user);
        check(maodian_set_renderer_texture(self.renderer, self.textures.at(name).number, 0));
        self.textures.erase(name);
    }

    MaodianUi ui;
    MaodianRenderer renderer;
    Worker &worker;
    std::map<std::string, Texture> textures;
    uint64_t last_number = 0;
};
