#pragma once

#include <string>
#include <utility>
#include <variant>

namespace jobgate {

/// A failure that needs no more than a sentence.
struct Error {
    std::string message;
};

/// A value, or the reason that there is none.
template <typename T, typename E = Error>
class [[nodiscard]] Result {
public:
    Result(T value) : m_state(std::in_place_index<0>, std::move(value)) {}
    Result(E error) : m_state(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return m_state.index() == 0; }
    T& operator*() { return std::get<0>(m_state); }
    const T& operator*() const { return std::get<0>(m_state); }
    T* operator->() { return &std::get<0>(m_state); }
    const T* operator->() const { return &std::get<0>(m_state); }
    E& error() { return std::get<1>(m_state); }
    const E& error() const { return std::get<1>(m_state); }

private:
    std::variant<T, E> m_state;
};

/// The value of a Result that only says whether something worked.
struct Done {};

} // namespace jobgate
