#pragma once

#include "gates/gate_context.h"

namespace jobgate {

/// A plan's value that no policy entry vouches for, and that a citation might.
struct Citable {
    enum class Kind { Setting, User, Path };

    Kind kind;
    /// The keys under `citations` that may speak for it.
    std::vector<std::string_view> keys;
    /// What the cited file must declare.
    std::vector<std::string_view> values;
};

struct Citation {
    /// `repo:Dockerfile` or `ticket:OPS-12`; empty if none holds.
    std::string source = {};
    /// The line that declares the value; for a ticket, the citation itself.
    Place place = {};
    /// Why a citation that was given does not hold.
    std::string fault = {};

    bool isTicket() const { return source.starts_with("ticket:"); }
};

/// The citations of one card and its plan.
class Citations {
public:
    explicit Citations(const GateContext& context);

    Citation find(const Citable& citable) const;

private:
    struct Given {
        const Record* record;
        const Node* sources;
    };

    Citation check(const Citable& citable, const Record& record, const Node& source) const;
    Citation checkFile(const Citable& citable, std::string_view path) const;

    const GateContext& m_context;
    StringMap<std::vector<Given>> m_byKey;
};

} // namespace jobgate
