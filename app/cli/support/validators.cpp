#include "cli/support/validators.h"

#include "base/text.h"

namespace jobgate::cli {

CLI::Validator oneOfWords(std::vector<std::string_view> words)
{
    const std::string description = concat("{", joined(words, ","), "}");
    const auto fault = [words = std::move(words)](const std::string& text) {
        return std::ranges::find(words, text) != words.end()
                   ? ""
                   : concat(quote(text), " is not one of ", joined(words, ", "));
    };
    return {fault, description};
}

CLI::Validator notEmpty()
{
    return {[](const std::string& text) { return text.empty() ? "the value is empty" : ""; }, ""};
}

} // namespace jobgate::cli
