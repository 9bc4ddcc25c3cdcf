// Maodian in a C++ game, with plain Win32 and Direct3D 11. usage: example-d3d11 PROJECT
#include <windows.h>

#include <d3d11.h>
#include <wrl/client.h>

#include <chrono>

#include "game.h"

using Microsoft::WRL::ComPtr;

namespace {

Game game;
bool is_resized = true;

void require(HRESULT result)
{
    if (FAILED(result)) {
        fprintf(stderr, "Direct3D failed with 0x%08lx\n", static_cast<unsigned long>(result));
        exit(1);
    }
}

LRESULT CALLBACK procedure(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    intptr_t result;
    if (maodian_win32_message(game.ui, message, wparam, lparam, &result) == MAODIAN_YES) {
        return result;
    }
    switch (message) {
    case WM_SIZE:
        is_resized = true;
        return 0;
    case WM_DPICHANGED: {
        const RECT &to = *reinterpret_cast<const RECT *>(lparam);
        MoveWindow(window, to.left, to.top, to.right - to.left, to.bottom - to.top, TRUE);
        return 0;
    }
    case WM_KEYDOWN:
        if (wparam != VK_ESCAPE) {
            break;
        }
        [[fallthrough]];
    case WM_CLOSE:
        PostQuitMessage(0);
        return 0;
    }
    return DefWindowProcW(window, message, wparam, lparam);
}

HWND open_window()
{
    WNDCLASSW type{};
    type.lpfnWndProc = procedure;
    type.hCursor = LoadCursor(nullptr, IDC_ARROW);
    type.lpszClassName = L"Game";
    RegisterClassW(&type);
    RECT frame{0, 0, 640, 360};
    AdjustWindowRect(&frame, WS_OVERLAPPEDWINDOW, FALSE);
    return CreateWindowW(type.lpszClassName, L"Maodian with Direct3D 11", WS_OVERLAPPEDWINDOW | WS_VISIBLE, CW_USEDEFAULT,
                         CW_USEDEFAULT, frame.right - frame.left, frame.bottom - frame.top, nullptr, nullptr, nullptr, nullptr);
}

// Returns false once the game should end.
bool take_messages()
{
    for (MSG message; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE);) {
        if (message.message == WM_QUIT) {
            return false;
        }
        TranslateMessage(&message);
        DispatchMessageW(&message);
    }
    return true;
}

} // namespace

int main(int count, char **arguments)
{
    SetProcessDPIAware();
    HWND window = open_window();
    game_start(&game, count > 1 ? arguments[1] : "ui");
    check(maodian_win32_attach(game.ui, window, 0));

    DXGI_SWAP_CHAIN_DESC wanted{};
    wanted.BufferDesc.Format = DXGI_FORMAT_R8G8B8A8_UNORM;
    wanted.SampleDesc.Count = 1;
    wanted.BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT;
    wanted.BufferCount = 1;
    wanted.OutputWindow = window;
    wanted.Windowed = TRUE;
    ComPtr<IDXGISwapChain> chain;
    ComPtr<ID3D11Device> device;
    ComPtr<ID3D11DeviceContext> context;
    ComPtr<ID3D11RenderTargetView> target;
    require(D3D11CreateDeviceAndSwapChain(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0, D3D11_SDK_VERSION, &wanted,
                                          &chain, &device, nullptr, &context));
    MaodianRenderer renderer;
    check(maodian_create_d3d11_renderer(device.Get(), &renderer));

    for (auto before = std::chrono::steady_clock::now(); take_messages(); Sleep(10)) {
        if (is_resized) {
            is_resized = false;
            context->OMSetRenderTargets(0, nullptr, nullptr);
            target.Reset();
            ComPtr<ID3D11Texture2D> buffer;
            require(chain->ResizeBuffers(0, 0, 0, DXGI_FORMAT_UNKNOWN, 0));
            require(chain->GetBuffer(0, IID_PPV_ARGS(&buffer)));
            require(device->CreateRenderTargetView(buffer.Get(), nullptr, &target));
        }
        auto now = std::chrono::steady_clock::now();
        game_update(&game, std::chrono::duration<double>(now - before).count());
        before = now;

        const float sea[] = {0.0f, 0.2f, 0.2f, 1.0f};
        context->ClearRenderTargetView(target.Get(), sea);
        context->OMSetRenderTargets(1, target.GetAddressOf(), nullptr);
        check(maodian_render(game.ui, renderer));
        require(chain->Present(1, 0));
    }

    check(maodian_destroy_renderer(renderer, false));
    check(maodian_destroy_ui(game.ui));
    DestroyWindow(window);
}
