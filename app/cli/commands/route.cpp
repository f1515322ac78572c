#include "base/text.h"
#include "cli/support/workspace_options.h"
#include "gates/verdict/gate_answer.h"

namespace jobgate::cli {
namespace {

struct RouteOptions {
    WorkspaceOptions workspace;
    std::string card;
    std::string assertedVenue;
};

int runRoute(const RouteOptions& options, const Session& session)
{
    const auto verdict = checkOne(options.workspace.request({options.card}, session));
    if (!verdict)
        return session.fail(verdict.error());
    session.out.text << routeJson(*verdict) << std::flush;
    const std::string_view venue = nameOf(routedVenue(*verdict));
    if (!options.assertedVenue.empty() && options.assertedVenue != venue)
        return session.fail({concat("the venue is ", venue, ", not ", options.assertedVenue)});
    return answerOf(*verdict, Gate::Route).passes || options.assertedVenue == nameOf(Venue::LocalStatic) ? 0 : 3;
}

} // namespace

void addRoute(Commands& commands)
{
    std::vector<std::string_view> venues;
    venues.reserve(allVenues.size());
    for (const Venue venue : allVenues)
        venues.emplace_back(nameOf(venue));
    auto [command, options] =
        commands.add(commands.app, "route", "Print one card's venue, the place where it may run, as JSON", runRoute);
    command.add_option("--card", options.card, "A card with a route section")
        ->type_name("CARD")
        ->required()
        ->check(notEmpty());
    command.add_option("--assert-venue", options.assertedVenue, "Exit 2 unless this is the venue")
        ->type_name("VENUE")
        ->check(oneOfWords(venues));
    options.workspace.addTo(command);
    command.footer(
        "Exit status: 2 on a mismatch; else 3 if blocked or invalid, unless local_static was asserted; else 0.");
}

} // namespace jobgate::cli
