#pragma once

#include <string_view>

// What names and titles say of the people under them: that they made the work, or that they are its customers.
namespace jobgate {

enum class PersonRole { Unknown, Author, Customer };

/// By a key, an element's name, a column's heading or a table's name: `core_developers` and `author_email` name
/// authors, while `developer_accounts` and `authorized_email` do not.
PersonRole roleNamed(std::string_view name);

/// Whether a field of this name holds an author's name, and can mean little else.
bool holdsAuthorsName(std::string_view name);

/// Whether a field of this name holds someone to write to.
bool holdsAddressee(std::string_view name);

/// How plainly the lines above a list say that it is one of authors.
enum class AuthorsTitle {
    None,
    /// "Thanks for the patches"
    Hinted,
    /// "Credits", "Ask one of the developers"
    Likely,
    /// "These are the maintainers of the project"
    Stated,
    /// "Core maintainers"
    Exact,
};

/// Judges the lines before `at`. A licence comment is about the file, and says nothing of the people listed in it.
AuthorsTitle authorsTitleAbove(std::string_view text, std::size_t at);

bool hintsAtAuthors(std::string_view words);

/// Whether the line that starts at `begin` is a comment, or a Markdown heading or bullet that looks like one.
bool isCommentLine(std::string_view text, std::size_t begin);

} // namespace jobgate
