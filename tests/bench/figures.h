#pragma once

#include <chrono>
#include <iostream>
#include <string_view>

// What the programs that time themselves share. timing.py reads the lines that they print.
namespace jobgate::bench {

template <typename Work>
double millisecondsOf(const Work& work)
{
    const auto start = std::chrono::steady_clock::now();
    static_cast<void>(work());
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// `most` is the target, or 0 for none.
inline void showFigure(std::string_view name, double value, std::string_view unit, double most = 0)
{
    std::cout << name << '\t' << value << '\t' << unit << '\t' << most << '\n' << std::flush;
}

} // namespace jobgate::bench
