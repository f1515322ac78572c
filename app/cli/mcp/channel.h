#pragma once

#include <functional>
#include <optional>
#include <string>

namespace jobgate::cli {

inline constexpr std::size_t longestMcpLine = std::size_t{64} << 20;

/// A descriptor that does not block while the object lives.
class NonBlocking {
public:
    explicit NonBlocking(int descriptor);
    ~NonBlocking();
    NonBlocking(const NonBlocking&) = delete;
    NonBlocking& operator=(const NonBlocking&) = delete;

    int descriptor() const { return m_descriptor; }

private:
    int m_descriptor;
    int m_flags;
};

class LineReader : public NonBlocking {
public:
    /// Gets each line without its end, or nothing for one that is longer than `longestMcpLine`.
    using Take = std::function<void(std::optional<std::string>)>;
    using NonBlocking::NonBlocking;

    /// Reads once. Returns whether there was anything.
    bool read(const Take& take);
    bool isOpen() const { return m_open; }

private:
    void endLine(const Take& take);

    std::string m_line;
    bool m_tooLong = false;
    bool m_open = true;
};

class LineWriter : public NonBlocking {
public:
    using NonBlocking::NonBlocking;

    /// Writes what the other end takes now, and keeps the rest for `flush`.
    void send(std::string line);
    void flush();
    std::size_t waiting() const { return m_bytes.size() - m_sent; }
    bool isOpen() const { return m_open; }
    void giveUp();

private:
    std::string m_bytes;
    std::size_t m_sent = 0;
    bool m_open = true;
};

} // namespace jobgate::cli
