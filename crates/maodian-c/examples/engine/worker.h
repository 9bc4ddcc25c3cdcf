// The engine's job system, which here is one thread.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

class Worker {
public:
    // Does the tasks that are left first.
    ~Worker()
    {
        add(nullptr);
        thread.join();
    }

    void add(std::function<void()> task)
    {
        std::lock_guard lock(mutex);
        tasks.push_back(std::move(task));
        has_task.notify_one();
    }

private:
    std::function<void()> take()
    {
        std::unique_lock lock(mutex);
        has_task.wait(lock, [this] { return !tasks.empty(); });
        auto task = std::move(tasks.front());
        tasks.pop_front();
        return task;
    }

    std::mutex mutex;
    std::condition_variable has_task;
    std::deque<std::function<void()>> tasks;
    std::thread thread{[this] {
        while (auto task = take()) task();
    }};
};
