//! What is offered once a gateway is eligible.

use holdpoint_protocol::doctor::Remedy;
use holdpoint_rehearsal::Behaviour;
use jiff::Timestamp;
use serde_json::json;

use super::Clinic;

#[tokio::test]
async fn only_an_eligible_gateway_gets_offers_and_only_the_chosen_ones_are_applied() {
    let mut clinic = Clinic::open(Behaviour::DropsResults).await;
    let (gateway, off) = (clinic.api.gateway(), json!({"CLAUDE_CODE_AUTO_MODE_SERVER": 0}));
    clinic.use_profile(json!({"baseUrl": clinic.api.url(), "apiKey": "of-work", "env": off}));
    clinic.configure(&["env"], off.clone());
    let settings = &clinic.hub.settings;
    settings.acknowledge(&gateway, Timestamp::now()).unwrap();
    settings.stop_asking(&gateway).unwrap();
    std::fs::create_dir(clinic.home.path().join(".claude")).unwrap();
    std::fs::write(clinic.home.path().join(".claude/settings.json"), json!({"env": off}).to_string())
        .unwrap();
    assert!(clinic.checkup().await.leftovers.offers.is_empty());

    clinic.api.set(Behaviour::Healthy);
    let offers = clinic.checkup().await.leftovers.offers;
    let remedies: Vec<_> = offers.iter().map(|offer| offer.remedy).collect();
    use Remedy::*;
    assert_eq!(remedies, [RevokeAcknowledgement, AskAgain, ClearProfileSwitch, ClearEnvSwitch]);

    let left =
        clinic.hub.doctor.restore_server_checks(clinic.target.clone(), remedies[1..].to_vec()).await.unwrap();
    assert_eq!(left.offers.iter().map(|offer| offer.remedy).collect::<Vec<_>>(), [RevokeAcknowledgement]);
    assert!(left.still_off.unwrap().en.contains(".claude/settings.json"));
    clinic
        .hub
        .doctor
        .restore_server_checks(clinic.target.clone(), vec![RevokeAcknowledgement])
        .await
        .unwrap();
    assert!(!settings.is_acknowledged(&gateway, Timestamp::now()));
}
