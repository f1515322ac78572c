#include "runtime/word.h"

#include "scan/reading.h"

namespace jobgate {

std::size_t variableNameLength(std::string_view text)
{
    if (text.empty() || isDigit(text[0]))
        return 0;
    return std::ranges::find_if_not(text, isWordCharacter) - text.begin();
}

bool isAssignment(std::string_view word)
{
    const std::size_t length = variableNameLength(word);
    return length > 0 && word.substr(length).starts_with('=');
}

bool leadsCommand(const Word& word)
{
    return isAssignment(word.text) ||
           isListed(word.text, "if then elif else fi while until do done ! { } export local readonly");
}

} // namespace jobgate
